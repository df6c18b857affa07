// The parts of neo-blessed that the screen uses. @types/blessed covers neither deep imports nor the cell buffer.

declare module "neo-blessed/lib/widgets/node.js";

declare module "neo-blessed/lib/widgets/screen.js" {
  import type Box from "neo-blessed/lib/widgets/box.js";

  export type Cell = [attribute: number, text: string];
  export type Row = Cell[] & { dirty?: boolean };

  export default class Screen {
    /** Whether its handlers for signals and uncaught errors are installed. */
    static _bound: boolean;
    constructor(options: { program: object });
    /** The cells that should be shown. */
    lines: Row[];
    dattr: number;
    append(element: Box): void;
    clearRegion(left: number, right: number, top: number, bottom: number): void;
    /** Renders every element, lowest first, and then calls `draw`. */
    render(): void;
    draw(): void;
  }
}

declare module "neo-blessed/lib/widgets/box.js" {
  import type Screen from "neo-blessed/lib/widgets/screen.js";

  export default class Box {
    constructor(options: {
      screen: Screen;
      left: number;
      top: number;
      width: number;
      height: number;
      border: { type: "line" } | { type: "bg"; ch: string } | undefined;
    });
    readonly aleft: number;
    readonly atop: number;
    readonly width: number;
    readonly height: number;
    /** The cells that the border takes: at the left, at the top, across, and down. */
    readonly ileft: number;
    readonly itop: number;
    readonly iwidth: number;
    readonly iheight: number;
    style: { border?: object };
    /** The attribute of the cells in one of its styles. */
    sattr(style: object): number;
    on(event: "render", listener: () => void): void;
    detach(): void;
  }
}
