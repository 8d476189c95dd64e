"""Firefox, over WebDriver BiDi."""

import contextlib
import itertools
import json
import re
import subprocess

import psutil
from websockets.sync.client import connect

from ..browsers import require
from .tab import PATIENCE, Tab

# No name resolves, so nothing leaves this machine.
PREFERENCES = 'user_pref("network.dns.disabled", true);'
LOAD = "browsingContext.load"


class Firefox(Tab):
    def __init__(self, process, socket):
        self.process = psutil.Process(process.pid)
        self.socket = socket
        self.numbers = itertools.count()
        self.loaded = False
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=[LOAD])
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def receive(self):
        message = json.loads(self.socket.recv(timeout=PATIENCE))
        if message.get("method") == LOAD and message["params"]["url"].startswith("http"):
            self.loaded = True
        return message

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := self.receive())["type"] == "event":
            pass
        assert (reply["id"], reply["type"]) == (number, "success"), reply
        return reply["result"]

    def open(self, url):
        # Firefox's own wait ends early if the old page calls replaceState, as the theme does
        # after each scroll.
        self.loaded = False
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="none")
        while not self.loaded:
            self.receive()

    def _await(self, expression):
        how = {"target": {"context": self.tab}, "awaitPromise": True}
        return self.send("script.evaluate", expression=expression, **how)["result"]["value"]

    def _perform(self, source):
        self.send("input.performActions", context=self.tab, actions=[source])


@contextlib.contextmanager
def start(profile):
    (profile / "user.js").write_text(PREFERENCES)
    options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    command = [require("firefox-esr"), *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            with connect(f"{address[0]}/session", proxy=None, ping_interval=None) as socket:
                firefox = Firefox(process, socket)
                yield firefox
                # On Windows, ending the program that was started would leave the browser running.
                firefox.send("browser.close")
        finally:
            process.terminate()
