import "./menu.css";
import { Check, ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Menu as AriaMenu, MenuItem, MenuTrigger, Popover, Text } from "react-aria-components";
import { Button } from "./button.tsx";

export interface MenuChoice<Id> {
  readonly id: Id;
  readonly label: string;
  readonly detail?: string;
}

interface MenuProps<Id> {
  /** The button's text. With a `value` it is dimmed, and the chosen item's label follows. */
  readonly label: string;
  readonly items: readonly MenuChoice<Id>[];
  /** Makes it a choice among the items, rather than a list of actions. */
  readonly value?: Id;
  readonly onChoose: (id: Id) => void;
  readonly onOpen?: () => void;
  /** Replaces the usual button. */
  readonly trigger?: ReactNode;
}

export function MenuButton({ children }: { children: ReactNode }): ReactNode {
  return (
    <Button look="quiet">
      {children}
      <ChevronDown aria-hidden />
    </Button>
  );
}

export function Menu<Id extends string | number>({
  label,
  items,
  value,
  onChoose,
  onOpen,
  trigger,
}: MenuProps<Id>): ReactNode {
  const chosen = items.find(({ id }) => id === value);
  return (
    <MenuTrigger onOpenChange={(isOpen) => isOpen && onOpen?.()}>
      {trigger ?? (
        <MenuButton>
          {label && <span className={chosen && "dim"}>{label}</span>} {chosen?.label}
        </MenuButton>
      )}
      <Popover className="popover" offset={4}>
        <AriaMenu
          className="menu"
          selectionMode={value === undefined ? "none" : "single"}
          selectedKeys={value === undefined ? [] : [value]}
        >
          {items.map((item) => (
            <MenuItem key={item.id} id={item.id} textValue={item.label} onAction={() => onChoose(item.id)}>
              <Text slot="label">{item.label}</Text>
              {item === chosen && <Check aria-hidden />}
              {item.detail && (
                <Text slot="description" className="caption">
                  {item.detail}
                </Text>
              )}
            </MenuItem>
          ))}
        </AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}
