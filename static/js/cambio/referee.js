import { ask, form } from "../dispute.js";

form.addEventListener("input", ask);
