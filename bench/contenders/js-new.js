import { ArrayWorld, Bullet } from "./bullet.js";

export class World extends ArrayWorld {
  take() {
    return new Bullet();
  }

  giveBack() {}
}
