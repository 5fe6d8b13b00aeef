export const NODE = { width: 190, height: 72 };

export interface GraphShape {
  keys: string[];
  links: [from: string, to: string][];
}

export interface Drawing {
  width: number;
  height: number;
  /** Top left corners. */
  nodes: { key: string; x: number; y: number }[];
  edges: { from: string; to: string; path: string }[];
}
