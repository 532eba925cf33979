// Fails if Khronos's validator reports an error or a warning for a .glb file.
// SPDX-License-Identifier: LGPL-3.0-or-later
import { readFile } from "node:fs/promises";
import validator from "gltf-validator";

for (const path of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(await readFile(path)));

  if (issues.numErrors + issues.numWarnings > 0) {
    console.error(path, issues.messages);
    process.exitCode = 1;
  }
}
