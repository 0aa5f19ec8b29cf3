import { setText, withWebGl } from "../common/page.js";
import code from "./main.js?raw";

setText("code", code);
withWebGl(() => import("./main.js"));
