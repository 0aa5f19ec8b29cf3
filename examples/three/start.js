import { withWebGl } from "../common/page.js";

withWebGl(() => import("./main.js"));
