import glossary from "../../lessons/glossary.json";

export const GLOSSARY = glossary;

export type TermName = keyof typeof GLOSSARY;
