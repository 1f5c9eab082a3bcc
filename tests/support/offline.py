"""A visitor whose browser keeps the site for offline play."""

from playwright.sync_api import expect


def wait_until_kept(page):
    """For a page that was opened with `service_workers="allow"`, and has been at a table."""
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=90_000)


def start_practice(page, level="Medium"):
    """From the home page, by its buttons."""
    page.get_by_role("button", name="Practice").click()
    page.get_by_role("radio", name=level).check()
    page.get_by_role("button", name="Start").click()
    page.locator("button[data-card]").first.wait_for()


def kept_on(page):
    """Each of the browser's caches by name, with the text that it holds at each address."""
    return page.evaluate(
        """async () => {
          const all = {};
          for (const name of await caches.keys()) {
            const cache = await caches.open(name);
            all[name] = {};
            for (const { url } of await cache.keys()) {
              const reply = await cache.match(url);
              const isText = /text|json/.test(reply.headers.get("Content-Type"));
              all[name][url.replace(location.origin, "")] = isText ? await reply.text() : "";
            }
          }
          return all;
        }"""
    )
