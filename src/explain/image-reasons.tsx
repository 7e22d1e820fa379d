import { type ReactNode, useState } from "react";
import { useQuery } from "../state/use-query.ts";
import { ImageChip } from "../widgets/chips.tsx";
import { Menu } from "../widgets/menu.tsx";
import { Section } from "../widgets/section.tsx";
import { Words } from "../widgets/words.tsx";
import { KeyTable } from "./key-table.tsx";
import { Needs } from "./needs.tsx";

/** The Inspector's answers about an image. */
export function ImageReasons({ image }: { image: number }): ReactNode {
  const needs = useQuery("imageNeeds", image);

  return (
    <>
      <WhyApart key={image} image={image} />
      <Needs needs={needs} />
    </>
  );
}

function WhyApart({ image }: { image: number }): ReactNode {
  const [chosen, choose] = useState<number>();
  const comparison = useQuery("imageApart", image, chosen);
  if (!comparison) return null;
  const { verdict, fields, images, choices } = comparison;
  const items = choices.map(({ index, category, title, tags }) => ({
    id: index,
    label: `image ${category}`,
    detail: [title, ...tags].join(" · "),
  }));
  const menu = items.length > 0 && <Menu label="From" items={items} value={images[1].index} onChoose={choose} />;
  return (
    <Section title={menu ? "Why is it apart?" : "Why is there one image?"} aside={menu}>
      <p className="words">
        <Words sentence={verdict} />
      </p>
      <KeyTable
        fields={fields}
        headings={images.map((one) => (
          <ImageChip key={one.index} image={one} />
        ))}
      />
    </Section>
  );
}
