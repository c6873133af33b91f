/** Installs the programs that the harness runs. */

import { installTools } from "../harness/tools.js";

installTools();
