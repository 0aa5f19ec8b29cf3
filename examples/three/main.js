// three.js: an InstancedInterleavedBuffer over the packer's buffer.
import * as THREE from "three";
import { advance, HEIGHT, packer, WIDTH } from "../spiral.js";

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(WIDTH, HEIGHT);
document.body.append(renderer.domElement);

// After bullets.grow(), make these again and call geometry.dispose(), or only the old capacity is drawn.
const records = new THREE.InstancedInterleavedBuffer(packer.data, packer.stride).setUsage(THREE.DynamicDrawUsage);
const geometry = new THREE.InstancedBufferGeometry().copy(new THREE.CircleGeometry(1, 10));
geometry.setAttribute("bullet", new THREE.InterleavedBufferAttribute(records, 3, 0));

const material = new THREE.ShaderMaterial({
  side: THREE.DoubleSide,
  vertexShader: `
    attribute vec3 bullet;
    void main() {
      gl_Position = projectionMatrix * modelViewMatrix * vec4(bullet.xy + position.xy * bullet.z, 0.0, 1.0);
    }`,
  fragmentShader: "void main() { gl_FragColor = vec4(0.4, 0.9, 1.0, 1.0); }",
});

const mesh = new THREE.Mesh(geometry, material);
mesh.frustumCulled = false;
const scene = new THREE.Scene().add(mesh);
const camera = new THREE.OrthographicCamera(0, WIDTH, 0, HEIGHT, -1, 1);

let last;
renderer.setAnimationLoop((now) => {
  const count = advance((now - (last ?? now)) / 1000);
  last = now;
  // To three.js, a range of 0 means the whole buffer.
  if (count > 0) {
    records.addUpdateRange(0, count * packer.stride);
    records.needsUpdate = true;
  }
  geometry.instanceCount = count;
  renderer.render(scene, camera);
});
