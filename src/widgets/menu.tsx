import "./menu.css";
import { Check, ChevronDown } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { Menu as AriaMenu, MenuItem, MenuTrigger, Popover, Text } from "react-aria-components";
import { Button } from "./button.tsx";
import { isLong, ListFilter, More, useList } from "./more.tsx";

export interface MenuChoice<Id> {
  readonly id: Id;
  readonly label: string;
  readonly detail?: string;
}

interface MenuProps<Id> {
  /** The button's text. With a `value` it is dimmed, and the chosen item's label follows. */
  readonly label?: string;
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

export function Menu<Id extends string | number>({ label, onOpen, trigger, ...choices }: MenuProps<Id>): ReactNode {
  const chosen = choices.items.find(({ id }) => id === choices.value);
  return (
    <MenuTrigger onOpenChange={(isOpen) => isOpen && onOpen?.()}>
      {trigger ?? (
        <MenuButton>
          {label && <span className={chosen && "dim"}>{label}</span>} {chosen?.label}
        </MenuButton>
      )}
      <Popover className="popover" offset={4}>
        <Items {...choices} />
      </Popover>
    </MenuTrigger>
  );
}

const takeFocus = (box: HTMLElement | null): void => box?.querySelector("input")?.focus();

function enterMenu({ key, currentTarget }: KeyboardEvent): void {
  if (key === "ArrowDown" || key === "Enter")
    currentTarget.parentElement!.querySelector<HTMLElement>("[role^=menuitem]")?.focus();
}

function Items<Id extends string | number>({ items, value, onChoose }: MenuProps<Id>): ReactNode {
  const list = useList(50).narrow(items);
  return (
    <>
      {isLong(list) && (
        <div className="menu-filter" role="presentation" ref={takeFocus} onKeyDown={enterMenu}>
          <ListFilter list={list} of="choices" />
        </div>
      )}
      <AriaMenu
        className="menu"
        {...(isLong(list) && { autoFocus: false })}
        selectionMode={value === undefined ? "none" : "single"}
        selectedKeys={value === undefined ? [] : [value]}
      >
        {list.rows.map((item) => (
          <MenuItem key={item.id} id={item.id} textValue={item.label} onAction={() => onChoose(item.id)}>
            <Text slot="label">{item.label}</Text>
            {item.id === value && <Check aria-hidden />}
            {item.detail && (
              <Text slot="description" className="caption">
                {item.detail}
              </Text>
            )}
          </MenuItem>
        ))}
      </AriaMenu>
      <More shown={list.rows.length} total={list.matches} onMore={list.onMore} />
    </>
  );
}
