"""The workbench's server answers its own page alone, and a call reads only what it brings and writes nothing."""

import base64
import http.client
import json
import socket
from urllib.parse import urlsplit

from support import CommandTest

PRIVATE = {"format": 1, "extends": "trouble", "name": "unopened"}


class Server(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("private.json", PRIVATE)
        self.write("opened.json", {"format": 1, "extends": "classic"})
        self.address = urlsplit(self.start("workbench opened.json --no-open --port 0").stdout.readline().strip())

    def request(self, path, body=None, headers={}, root=None):
        connection = http.client.HTTPConnection(self.address.hostname, self.address.port)
        self.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST", (root or self.address.path) + path, body, headers)
        return connection.getresponse()

    def begin(self, command, *arguments, files={}, id="a"):
        files = {name: base64.b64encode(json.dumps(content).encode()).decode() for name, content in files.items()}
        return self.request(f"call?id={id}", json.dumps({"command": command, "arguments": arguments, "files": files}))

    def call(self, *words, **more):
        self.calls = getattr(self, "calls", 0) + 1
        return json.loads(self.begin(*words, id=self.calls, **more).readlines()[-1])

    def test_it_wants_its_own_host_origin_and_token(self):
        self.assertEqual(self.address.hostname, "127.0.0.1")
        self.assertIn("default-src 'none'", self.request("").getheader("Content-Security-Policy"))
        self.assertEqual(self.request("opened", headers={"Origin": f"http://{self.address.netloc}"}).status, 200)
        for path, body in (("", None), ("opened", None), ("call?id=a", "{}")):
            for how in ({"root": "/"}, {"root": "/" + "0" * 32 + "/"}, {"headers": {"Origin": "null"}},
                        {"headers": {"Host": f"example.test:{self.address.port}"}},
                        {"headers": {"Origin": "http://example.test"}}):
                self.assertEqual(self.request(path, body, **how).status, 403, (path, how))
        for path in ("private.json", "../private.json"):
            self.assertEqual(self.request(path).status, 404)

    def test_only_the_opened_file_is_handed_over(self):
        self.assertEqual(list(json.load(self.request("opened"))["files"]), ["opened.json"])

    def test_a_call_reads_no_file_from_the_disk(self):
        self.write("checks.json", {"format": 1, "checks": []})
        self.write("unopened.csv", "id,kind\nunopened,plain\n")
        sheets = self.edition("trouble") | {"board": "unopened.csv"}
        for name in ("private.json", str(self.folder / "private.json"), "."):
            for call in (("edition show", ["", name]), ("outline", ["edition", name]), ("report", ["", name]),
                         ("simulate", ["lineup", name]), ("replay", ["", name]), ("check", ["", name]),
                         ("strategy show", ["", name]), ("edition show", ["", "given.json"])):
                reply = self.call(*call, files={"given.json": {"format": 1, "extends": name}})
                self.assertIn("no such file", reply["error"], call)
        self.assertIn("no such file", self.call("outline", ["edition", "s.json"], files={"s.json": sheets})["error"])
        self.assertEqual(self.call("outline", ["edition", "p.json"], files={"p.json": PRIVATE})["name"], "unopened")

    def test_a_call_writes_no_file(self):
        before = sorted(self.folder.iterdir())
        for command, option in (("simulate", "out"), ("simulate", "games-out"), ("simulate", "checkpoint"),
                                ("edition export", "to"), ("audit", "to"), ("learn", "to"), ("edition show", "out")):
            self.assertIn("writes no file", self.call(command, [option, "new.json"])["error"])
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_requests_past_the_limits_say_so(self):
        for body in ("", "[]", "{", "[" * 100_000, '{"command": 7}', '{"command": "workbench"}'):
            self.assertIn("error", json.loads(self.request(f"call?id={len(body)}", body).readlines()[-1]))
        refused = self.request("call?id=a", "", {"Content-Length": str(2 ** 30)})
        self.assertEqual(refused.status, 413)
        self.assertIn(b"128 MiB", refused.read())
        large = {"big.json": {"note": "x" * 5_000_000}}
        self.assertIn("limit of 4 MiB", self.call("outline", ["edition", "big.json"], files=large)["error"])

        runs = [self.begin("simulate", ["games", "1e12"], id=f"long-{run}") for run in range(17)]
        self.assertIn("too many runs", json.loads(runs.pop().read())["error"])
        for run, response in enumerate(runs):
            self.request(f"stop?id=long-{run}", "")
            self.assertTrue(json.loads(response.readlines()[-1])["stopped"])
        self.assertIn("built_in", self.call("games"))

    def test_bad_usage_is_refused(self):
        self.refused("workbench missing.xlsx --no-open", "missing.xlsx", "no such file")
        with socket.create_server(("127.0.0.1", 0)) as taken:
            self.refused(f"workbench --no-open --port {taken.getsockname()[1]}", "is in use")
