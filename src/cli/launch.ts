#!/usr/bin/env node
import module from "node:module";

// From release 22.1 on, Node can keep the compiled code of what is loaded after this, which shortens later starts.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
void import("./main.ts");
