// The wing: the shelf with its slots, the offer pad, and the display with its four buttons.
import { Group, MeshBasicMaterial } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { frame } from "../host.js";
import { BUTTONS, isTube } from "../names.js";
import { disc, plinth } from "./board.js";
import { BASE_TOP, PAD_RADIUS } from "./layout.js";
import { part, roundedRectangle, sheet, slab, turned } from "./shapes.js";

const cap = (radius, height) =>
  turned([
    [radius, 0],
    [radius, height - 1],
    [radius - 1, height],
    [0, height],
  ]);

function controls(materials, [x, z], screen) {
  const glass = new MeshBasicMaterial({ map: screen, toneMapped: false });
  const buttons = BUTTONS.map((button, index) => {
    const mesh = part(cap(7, 4), materials.brass, (index - 1.5) * 25, 0, 27);
    mesh.userData.hit = { button };
    return mesh;
  });
  const group = new Group().add(
    part(slab(roundedRectangle(112, 80, 7), -22, 0, 2), materials.casing),
    part(sheet(96, 48), glass, 0, 0.3, -10),
    ...buttons,
  );
  group.position.set(x, BASE_TOP + 11, z);
  group.rotation.x = 0.2;
  return { group, buttons };
}

export function makeWing(materials, wing, screen) {
  const [x, z, width, depth] = wing.felt;
  const slots = wing.kit.map((name) => disc(isTube(name) ? 22 : 18.5, wing.slots[name]));
  const felt = slab(roundedRectangle(width, depth, 9), BASE_TOP - 1, BASE_TOP + 0.7, 0.4);
  // On the match server's page there is no board behind the table, and so no display.
  const { group, buttons } =
    wing.controls && !frame().role
      ? controls(materials, wing.controls, screen)
      : { group: new Group(), buttons: [] };
  const pad = [
    part(cap(PAD_RADIUS, 2.7), materials.brass, wing.pad.x, BASE_TOP, wing.pad.z),
    part(disc(PAD_RADIUS - 2.5, wing.pad), materials.felt),
  ];
  return {
    buttons,
    group: new Group().add(
      ...plinth(materials, wing.slab),
      part(felt, materials.felt, x, 0, z),
      part(mergeGeometries(slots), materials.slot),
      ...(wing.padded ? pad : []),
      group,
    ),
  };
}
