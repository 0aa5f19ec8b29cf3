import { setText } from "../common/page.js";
import "./main.js";
import page from "./main.js?raw";
import worker from "./simulation.js?raw";

setText("code", `// main.js\n${page}\n// simulation.js\n${worker}`);
