import * as THREE from "three";
import { BulletSprites } from "wasm-bullet-pool/sprites/three";
import { image, json } from "../atlas.js";
import { advance, bullets, dart, HEIGHT, orb, rice, WIDTH } from "../spiral.js";

const renderer = new THREE.WebGLRenderer();
renderer.setSize(WIDTH, HEIGHT, false);
document.querySelector("main").append(renderer.domElement);

const map = Object.assign(new THREE.CanvasTexture(image), { colorSpace: THREE.SRGBColorSpace });
const frames = { [orb]: json.frames.orb, [rice]: json.frames.rice, [dart]: json.frames.dart };
const scene = new THREE.Scene().add(new BulletSprites(bullets, { map, frames, rotation: "heading" }));
const camera = new THREE.OrthographicCamera(0, WIDTH, HEIGHT, 0, -1, 1);

const timer = new THREE.Timer();
renderer.setAnimationLoop((now) => {
  advance(timer.update(now).getDelta());
  renderer.render(scene, camera);
});
