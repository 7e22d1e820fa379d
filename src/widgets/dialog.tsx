import "./dialog.css";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { showDialog } from "../state/store.ts";
import { IconButton } from "./button.tsx";

const close = (): void => showDialog(undefined);

export function Dialog({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={close}>
      <Modal className="dialog boxed">
        <AriaDialog className="stack">
          <div className="dialog-title row">
            <Heading slot="title">{title}</Heading>
            <IconButton icon={X} label="Close" onPress={close} />
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
