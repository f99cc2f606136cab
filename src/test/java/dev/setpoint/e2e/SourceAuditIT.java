package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The audit's sensors that need no browser, each on a planted fault and on its clean twin. */
class SourceAuditIT {
    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder);
    }

    List<String> findings(String skill) throws IOException {
        Result result = world.setpoint("audit", "--json", "--skill", skill);
        List<String> found = result.last()
                .path("findings")
                .valueStream()
                .map(one -> one.path("file").asText() + ":" + one.path("line") + " "
                        + one.path("rule").asText())
                .toList();
        assertThat(result.exit()).as(result.toString()).isEqualTo(found.isEmpty() ? 0 : 1);
        return found;
    }

    @Slow
    @Test
    void i18n() throws IOException {
        world.file("locales/en.json", """
                        \uFEFF{"cart": {"hello": "Hello {{name}}", "pay": "Pay",
                         "items_one": "One item", "items_other": "{{count}} items",
                         "left": "{n, plural, one {piece} other {pieces for {who}}}"}}""")
                .file("locales/ja.json", """
                        {"cart": {"hello": "{{ name }}さん", "pay": "支払う",
                         "items_other": "{{count}}個", "left": "{who}{n}"}}""")
                .file("locales/en-GB.json", "{\"cart\": {\"pay\": \"Settle\"}}")
                .file("i18n/en.yml", "en:\n  bye: Bye %{name}\n")
                .file("i18n/de.yml", "de:\n  bye: Tschüss %{name}\n")
                .file("lang/en.ts", "export default { menu: { open: 'Open' } } as const;")
                .file("lang/fr.ts", "export default { menu: { open: 'Ouvrir' } };")
                .file("src/Cart.tsx", """
                        /* t('in.a.comment') */
                        export const Cart = ({ n }) => <p className="big cart" title={t('cart.pay')}>
                          {n > 1 ? t('cart.items', { count: n }) : ''} &times; 3 GitHub <code>npm start</code>
                          <Trans i18nKey="cart.hello">Hello <b>you</b></Trans>
                        </p>;""")
                .file("src/Menu.vue", """
                        <script setup>const label = '<b>Not shown</b>';</script>
                        <template>
                          <textarea :placeholder="label" />
                          <p>{{ a < b ? $t('menu.open') : $t('bye') }}</p>
                        </template>""")
                .file("src/Cart.test.tsx", "render(<p>Some text</p>);")
                .file(
                        "index.html",
                        "<title>Shop front</title>\n<h1 data-i18n=\"cart.pay\">Pay</h1>\n<p translate=\"no\">Acme</p>")
                .commit();
        assertThat(findings("i18n-check")).isEmpty();

        world.file(
                        "locales/ja.json",
                        world.read("locales/ja.json")
                                .replace("\"pay\"", "\"paid\"")
                                .replace("{who}", "{dare}"))
                .file("i18n/de.yml", "de:\n  bye: Tschüss\n")
                .file("lang/fr.ts", "export default { menu: {} };")
                .file(
                        "src/Cart.tsx",
                        world.read("src/Cart.tsx")
                                .replace("{t('cart.pay')}", "\"Pay now\"")
                                .replace("''", "'Empty'")
                                .replace("cart.hello", "cart.helo"))
                .file("src/Menu.vue", world.read("src/Menu.vue").replace("</p>", "\n    Close</p>"))
                .file("index.html", world.read("index.html").replace(" translate=\"no\"", ""));
        assertThat(findings("i18n-check"))
                .containsExactlyInAnyOrder(
                        "locales/ja.json:1 missing-key",
                        "locales/ja.json:2 placeholder-mismatch",
                        "i18n/de.yml:2 placeholder-mismatch",
                        "lang/fr.ts:1 missing-key",
                        "src/Cart.tsx:2 hard-coded-text",
                        "src/Cart.tsx:3 hard-coded-text",
                        "src/Cart.tsx:4 missing-key",
                        "src/Menu.vue:5 hard-coded-text",
                        "index.html:3 hard-coded-text");

        world.sh("git checkout -q .");
        world.file("locales/en.json", "{\"cart\": {\n\"pay\" \"Pay\"}}");
        assertThat(findings("i18n-check")).contains("locales/en.json:2 malformed-locale");
    }

    @Test
    void aProjectThatIsNotLocalisedIsLeftAloneUnlessAsked() throws IOException {
        world.file("src/App.jsx", "export default () => <h1>Welcome</h1>;").commit();
        assertThat(world.setpoint("audit").out()).contains("i18n-check: does not apply");
        assertThat(findings("i18n-check")).containsExactly("src/App.jsx:1 hard-coded-text");
    }

    @Test
    void e2e() throws IOException {
        String path = """
                import { test, expect } from '@playwright/test';
                test('pays', async ({ page }) => {
                  await page.locator('a[href="pay.html"]').click();
                  await page.getByLabel('Name').fill('a.b');
                  await expect(page.getByRole('status')).toHaveText('Paid');
                });
                """;
        world.file("e2e/cart.spec.ts", path + """
                        test('apologises', async ({ page }) => {
                          await page.route('**/api', (route) => route.fulfill({ status: 500 }));
                          await expect(page.getByText('Sorry')).toBeVisible();
                        });
                        test('invites', async ({ page }) => {
                          await page.route('**/api', (route) => route.fulfill({ json: [] }));
                          await expectInvitation(page);
                        });""").commit();
        assertThat(findings("e2e-test")).isEmpty();

        world.file(
                "e2e/cart.spec.ts",
                path.replace("a[href", "a.pay[href")
                        .replace("getByLabel('Name').fill('a.b')", "waitForTimeout(500)")
                        .replace("toHaveText('Paid')", "toBeVisible()"));
        assertThat(findings("e2e-test"))
                .containsExactlyInAnyOrder(
                        "e2e/cart.spec.ts:2 presence-only",
                        "e2e/cart.spec.ts:3 class-selector",
                        "e2e/cart.spec.ts:4 hard-wait",
                        "e2e/cart.spec.ts:1 no-error-path",
                        "e2e/cart.spec.ts:1 no-empty-path");
    }

    @Slow
    @Test
    void codeReview() throws IOException {
        world.file(".gitignore", "node_modules\n")
                .file("eslint.config.js", "module.exports = [{ rules: { eqeqeq: 'error' } }];")
                .file(
                        "tsconfig.json",
                        "{\"compilerOptions\": {\"types\": [], \"lib\": [\"es5\"]}, \"include\": [\"src\"]}")
                .file("src/a.js", "exports.two = (x) => x === 2;\n")
                .file("src/b.ts", "export const two: number = 2;\n")
                .commit();
        assertThat(world.setpoint("audit", "--json", "--skill", "code-review")
                        .ends(4, "no-evidence")
                        .out())
                .contains("npm install");

        world.sh("cp -RPl '%s' . 2>/dev/null || { rm -rf node_modules; cp -RP '%1$s' .; }"
                .formatted(Tools.installed("linters/node_modules")));
        assertThat(findings("code-review")).isEmpty();

        world.file("src/a.js", "exports.two = (x) => x == 2;\n")
                .file("src/b.ts", "\nexport const two: number = '2';\n");
        assertThat(findings("code-review")).containsExactly("src/a.js:1 eqeqeq", "src/b.ts:2 types");
    }
}
