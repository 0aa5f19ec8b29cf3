// First, so that gzip gives the embedded binaries a block of their own.
import "./wasm/binary";

export { BulletPool } from "./bullets/bullet-pool";
export { Edge, type Feature } from "./bullets/columns";
export type { Kind, KindChange, KindFilter } from "./bullets/kinds";
export type { Bounds, BulletPoolOptions } from "./bullets/options";
export type { PackedAttribute, Packer } from "./bullets/packer";
export type { FanOptions, RingOptions } from "./bullets/patterns";
export { atan2, cos, sin } from "./bullets/trig";
export { PoolError, type PoolErrorCode } from "./errors";
export type { Columns, Fields, FieldType } from "./fields";
export { type Handle, type HandleArray, NONE } from "./handle";
export type { List, ListOptions } from "./list";
export { ObjectPool, type ObjectPoolOptions } from "./objects/object-pool";
export { PooledBullet } from "./objects/pooled-bullet";
export type { PoolOptions, ReleaseReason } from "./options";
export { Pool, type PoolStats, type RetainedElement } from "./pool";
export type { Ref } from "./ref";
export { init } from "./wasm/load";
