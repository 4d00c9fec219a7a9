// Every view passes axe and the layout check. `CHEFDASH_LANGUAGES` names the languages, or is `all`.
import { audit } from "../drivers/audit.js";
import { LANGUAGES } from "../drivers/languages.js";
import { checkReach } from "../drivers/reach.js";
import { test } from "../drivers/server.js";
import { WALKS } from "./walks/all.js";

// German has the longest words.
const asked = process.env.CHEFDASH_LANGUAGES ?? "de";

for (const locale of asked === "all" ? LANGUAGES : asked.split(",")) {
  test.describe(`in ${locale}`, () => {
    // The audit runs at this size, the narrowest, where labels give way and targets shrink.
    test.use({ locale, viewport: { width: 320, height: 568 } });

    for (const [walk, { begin, views }] of Object.entries(WALKS)) {
      test(`all is open to everyone, within reach and legible at every size in ${walk}`, async ({ page, server }) => {
        test.slow();
        await begin(page, server);
        for (const [name, arrive] of Object.entries(views)) {
          await test.step(name, async () => {
            await arrive(page);
            await checkReach(page, name);
            await audit(page, name);
          });
        }
      });
    }
  });
}
