/**
 * From where a planet is seen. Its shape is the same from both, but for rounding. On the ground of a 100 km planet, the
 * plain formulas of craters and cracks are rough by 15 cm in float32, so steadier ones are used there. From orbit the
 * plain ones stay, since a saved planet keeps its bits.
 */
export type Viewpoint = 'orbit' | 'ground';
