"""Two changes to simcord's page, where it is unlike Discord. They fit its pinned version."""

from aiohttp import web
from simcord.preview._server import PreviewServer

# The page goes on showing a menu's last pick, and ignores the same pick again.
_FORGET_THE_PICK = """
    if (!dropdown.modal && !dropdown.multi && !previous.length) {
      state.drafts.set(key, []);
      localRender(true);
    }
"""

# The page posts a command as chat unless it was picked from the suggestions.
_HOLD_BACK_A_COMMAND = """
    if (!state.editTargetId && content.trim().startsWith("/")) {
      const advice = form.querySelector(".demo-advice") || document.createElement("p");
      advice.className = "demo-advice composer-reply";
      advice.setAttribute("role", "alert");
      advice.textContent = "Tap the command in the suggestions first, then send it.";
      form.prepend(advice);
      currentInput.focus();
      currentInput.dispatchEvent(new Event("input", { bubbles: true }));
      return;
    }
"""
_DROP_THE_ADVICE = """
    if (currentInput.dataset.commandMode === "true" || !value().trim().startsWith("/")) {
      form.querySelector(".demo-advice")?.remove();
    }
"""

# By script: a line of it, and the code that goes before that line.
INSERTIONS = {
    "/select-drafts.js": {
        "    if (!dropdown.modal && !state.modalDrafts.has(key) && changed)": _FORGET_THE_PICK,
    },
    "/composer.js": {
        '    if (state.editTargetId) {\n      onDispatch("edit_message"': _HOLD_BACK_A_COMMAND,
        "    if (form.hidden || !currentInput.style": _DROP_THE_ADVICE,
    },
}


class MendedServer(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for line, code in INSERTIONS.get(request.path, {}).items():
            response.text = (response.text or "").replace(line, code + line)
        return response
