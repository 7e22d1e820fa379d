import "./button.css";
import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from "react-aria-components";
import { useStore } from "../state/store.ts";

type OwnButtonProps = Omit<ButtonProps, "className">;

export function Button({
  look = "outline",
  ...props
}: OwnButtonProps & { look?: "outline" | "primary" | "quiet" }): ReactNode {
  return <AriaButton {...props} className={`button ${look}`} />;
}

/** Looks like a link, and stands in a sentence. */
export function LinkButton(props: OwnButtonProps): ReactNode {
  return <AriaButton {...props} className="link" />;
}

type IconButtonProps = OwnButtonProps & { readonly icon: LucideIcon; readonly label: string };

/** Its label shows on hover and focus. */
export function IconButton({ icon: Icon, label, ...props }: IconButtonProps): ReactNode {
  return (
    <TooltipTrigger delay={400} closeDelay={0}>
      <AriaButton {...props} aria-label={label} className="button quiet icon">
        <Icon aria-hidden />
      </AriaButton>
      <Tooltip className="tooltip" placement="bottom" offset={8}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}

function tellRefusal(): void {
  const hint = "Select the text, and copy it by hand.";
  useStore.setState({ problem: { message: "The browser does not let this page copy.", hint } });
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
