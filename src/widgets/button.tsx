import "./button.css";
import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from "react-aria-components";
import { useStore } from "../state/store.ts";

type OwnButtonProps = Omit<ButtonProps, "className"> & { readonly look?: "outline" | "primary" | "quiet" | "link" };

export function Button({ look = "outline", ...props }: OwnButtonProps): ReactNode {
  return <AriaButton {...props} className={look === "link" ? "link" : `button ${look}`} />;
}

/** Explains a focusable child on hover and focus. */
function Tip({ text, children }: { text: ReactNode; children: ReactNode }): ReactNode {
  return (
    <TooltipTrigger delay={400} closeDelay={0}>
      {children}
      <Tooltip className="tooltip" placement="bottom" offset={8}>
        {text}
      </Tooltip>
    </TooltipTrigger>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...props
}: OwnButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Tip text={label}>
      <AriaButton {...props} aria-label={label} className="button quiet icon">
        <Icon aria-hidden />
      </AriaButton>
    </Tip>
  );
}

function tellRefusal(): void {
  const problem = {
    message: "The browser does not let this page copy.",
    hint: "Select the text, and copy it by hand.",
  };
  useStore.setState({ problem });
}

interface CopyButtonProps {
  readonly label: string;
  readonly text: string | (() => string);
  /** Stands beside the icon. */
  readonly word?: string;
}

export function CopyButton({ label, text, word }: CopyButtonProps): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(typeof text === "string" ? text : text());
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  const [Icon, words] = isCopied ? [Check, "Copied"] : [Copy, label];
  const onPress = (): void => void copy().catch(tellRefusal);
  if (!word) return <IconButton icon={Icon} label={words} onPress={onPress} />;
  return (
    <Button look="quiet" aria-label={words} onPress={onPress}>
      <Icon aria-hidden /> {word}
    </Button>
  );
}
