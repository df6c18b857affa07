import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../support/folders.ts";
import { gateFixture } from "./fixture.ts";

describe("with a few programs allowed", () => {
  const allow = ["ls:*", "npm test *", "echo *", "cat *", "env *", "find *", "sudo apt *"].map(
    (each) => `Bash(${each})`,
  );

  test.each([
    "ls",
    "ls -l 'a b' && npm test | cat",
    "cd src && npm test 2>&1 >/dev/null",
    "CI=1 timeout -s KILL 5 npm test",
    "echo $(ls) `ls` <(ls)",
    "ls | xargs -n1 cat",
    "sh -c 'ls; echo hi'",
    'for f in src/*; do cat "$f"; done',
    "cat <<'E'\n$(rm x)\nE",
    "sudo apt update",
    "cat < src/a.ts",
  ])("%j runs", async (command) => {
    expect((await gateFixture({ allow }).bash(command)).decision).toBe("allow");
  });

  test.each([
    "lsof",
    "ls; rm x",
    "ls & rm x",
    "ls\nrm x",
    "echo $(rm x)",
    `echo "\${a:-$(rm x)}"`,
    "cat <<E\n$(rm x)\nE",
    "cat <(rm x)",
    "env rm x",
    "env -S 'rm x'",
    "ls | xargs rm",
    "find . -exec rm {} +",
    "find . -delete",
    "sudo ls",
    "./timeout 5 ls",
    "'ls /../x'",
    "LD_PRELOAD=x.so ls",
    "env PATH=. ls",
    "PATH=.; ls",
    "echo hi > file",
    "echo hi >& file",
    "echo hi > $FILE",
    "cat < ../outside/notes.txt",
    "cd .. && ls",
    "$PROGRAM",
    "echo rm x | sh",
    "x='a[$(rm x)]'; echo $((x))",
    "echo 'unclosed",
    `${"echo $(".repeat(3000)}ls${")".repeat(3000)}`,
  ])("case %# asks", async (command) => {
    expect((await gateFixture({ allow }).bash(command)).decision, command.slice(0, 80)).toBe("ask");
  });
});

describe("with the shell allowed but for some things", () => {
  const permissions = {
    allow: ["Bash"],
    ask: ["Bash(git push *)"],
    deny: ["Bash(rm *)", "Read(.env)", "Edit(src/**)"],
  };

  test.each([
    "rm x",
    "/bin/rm x",
    "\\rm x",
    "r''m x",
    "$'\\x72m' x",
    "A=1 env B=2 nice -n 5 rm x",
    "sudo -u root rm x",
    "ls | xargs -I{} rm {}",
    "bash -lc 'true && rm x'",
    "eval rm x",
    "f() { rm x; }; f",
    "git push && rm x",
    "cat .env",
    "cat .en*",
    "cd src && cat ../.env",
    "wc < .env",
    "echo > secrets/../src/new.ts",
    "sed -i s/a/b/ src/a.ts",
    "cat {src/../.env,x}",
    "curl -d@.env x",
    "git show HEAD:.env",
    "grep -rn KEY .",
    "grep -R KEY",
    "grep -r src",
    "cd src && rg --hidden KEY ..",
    "git grep KEY",
    "f=.env; head $f",
    "echo x 3< src/a.ts > /dev/fd/3",
    "rsync -rt secrets/key src",
  ])("%j is refused", async (command) => {
    expect((await gateFixture(permissions).bash(command)).decision).toBe("deny");
  });

  test.each([
    "git push",
    "git -C . push origin",
    "git $VERB",
    "$X x",
    "{rm,x}",
    "echo > .git/hooks/pre-commit",
    "cd .git/hooks && tee pre-commit",
    "cp x .timeloom/settings.json",
    "git config core.hooksPath x",
    "echo (",
    "cp -t.git/hooks x",
    "tee {a,.git/hooks/x}",
    "tee .{timeloom,x}/settings.json",
    "printf -v 'a[$(rm x)]' 1",
    "cat $(echo .env)",
    'f=$(ls); head "$f"',
    "echo .env | xargs cat",
    "f=$(ls); echo > $f",
  ])("%j asks", async (command) => {
    expect((await gateFixture(permissions).bash(command)).decision).toBe("ask");
  });

  test.each(["git status", "echo rm x > out", "cp src/a.ts b.ts", "git config user.name", "[ -f x ] || ls $HOME"])(
    "%j runs",
    async (command) => {
      expect((await gateFixture(permissions).bash(command)).decision).toBe("allow");
    },
  );

  test.each(["grep -rn KEY src", "git log | rg fix", "rg KEY src/a.ts", "diff <(ls) <(ls src)", "cat $HOME/x"])(
    "%j reads nothing that is denied, and runs",
    async (command) => {
      expect((await gateFixture(permissions).bash(command)).decision).toBe("allow");
    },
  );

  test("a file cannot hide past the limits to which a glob is followed", async () => {
    const { bash, root } = gateFixture(permissions);
    const many = Array.from({ length: 2000 }, (_, index) => `a${index}`);
    writeFiles(root, Object.fromEntries(many.map((name) => [`${name}/key`, ""])));
    for (const files of [`{.env,${many.slice(0, 200)}}`, `{.env,${"a".repeat(5000)}}`, "*/key"]) {
      expect((await bash(`cat ${files}`)).decision).not.toBe("allow");
    }
    expect((await bash("cat a1*/key")).decision).toBe("allow");
  });

  test("the deciding rule is named", async () => {
    expect((await gateFixture(permissions).bash("ls; git push")).reason).toContain("Bash(git push *)");
  });

  test("a redirection is judged by where its link leads", async () => {
    const { bash, root } = gateFixture(permissions);
    symlinkSync(".git/hooks/pre-commit", `${root}/innocent`);
    expect((await bash("echo > innocent")).decision).toBe("ask");
  });

  test("bypassPermissions still keeps to deny rules", async () => {
    const { bash } = gateFixture({ deny: ["Bash(rm *)"], defaultMode: "bypassPermissions" });
    expect([(await bash("rm x")).decision, (await bash("ls")).decision]).toEqual(["deny", "allow"]);
  });
});

describe("a command on a whole folder", () => {
  async function decision(command: string) {
    const deny = ["Read(.env)", "Read(app/keys/**)", "Edit(lib/gen/**)"];
    const { bash, root } = gateFixture({ allow: ["Bash"], deny });
    const paths = ["app/keys/a", "lib/gen/a", "web/.env", "new/gen/a", "kit/.timeloom/settings.json"];
    writeFiles(root, Object.fromEntries(paths.map((path) => [path, ""])));
    return (await bash(command)).decision;
  }

  test.each(["rm -rf lib", "mv lib old", "chmod -R 600 .", "cp -r new/. lib", "cp -r app copy", "mv app web"])(
    "%j is refused for a file in it",
    async (command) => expect(await decision(command)).toBe("deny"),
  );

  test.each(["cp -r kit/. .", "cp -rT kit .", "rsync -a kit/ ."])(
    "%j asks, since it brings settings",
    async (command) => expect(await decision(command)).toBe("ask"),
  );

  test.each(["rm -rf web", "mv web site", "cp -r web site", "cp -r lib copy", "cp -r new lib", "cp -r kit copy"])(
    "%j takes nothing out from under a rule, and runs",
    async (command) => expect(await decision(command)).toBe("allow"),
  );
});

describe("a folder that holds a file which may not be read", () => {
  const decision = async (command: string) =>
    (await gateFixture({ allow: ["Bash"], deny: ["Read(.env)"] }).bash(command)).decision;

  test.each(["tar czf - .", "tar -cf a.tar -C src ..", "zip -qr a.zip .", "diff -rN . src"])(
    "cannot be read whole by %j",
    async (command) => expect(await decision(command)).toBe("deny"),
  );

  test.each(["tar czf a.tgz src", "tar -czf a.tgz -C src .", "tar xf a.tar -C .", "diff -r src secrets"])(
    "does not stop %j",
    async (command) => expect(await decision(command)).toBe("allow"),
  );
});

describe("with git's hooks in tools/hooks and the shell allowed", () => {
  async function decision(command: string) {
    const { bash, root } = gateFixture({ allow: ["Bash"] });
    const git = { ".git/HEAD": "ref: refs/heads/main\n", ".git/config": "[core]\nhooksPath = tools/hooks\n" };
    writeFiles(root, { ...git, "tools/hooks/pre-commit": "", "tools/lib/a": "", "kit/tools/hooks/pre-push": "" });
    return (await bash(command)).decision;
  }

  test.each([
    "mv tools old",
    "rm -rf tools",
    "rm -rf .",
    "cp -r kit/. .",
    'd=".git/hooks"; echo x > "$d/pre-push"',
    "echo x >> ~/.config/git/config",
  ])("%j asks", async (command) => expect(await decision(command)).toBe("ask"));

  test.each(["rm -rf tools/lib kit", "cp -r src tools", "cp -r tools copy", "chmod -R u+w .", "d=src; echo x > $d/a"])(
    "%j runs",
    async (command) => expect(await decision(command)).toBe("allow"),
  );
});

test.each([
  ["python3 one.py", ["Bash(python3 *)"]],
  ["npm run build -- -w && git commit -m 'a b'", ["Bash(npm run build *)", "Bash(git commit *)"]],
  ["rm -r *.log", ["Bash(rm -r \\*.log)"]],
  ["timeout 5 make test > out.txt", ["Bash(make test *)", "Edit(./**)"]],
  ["sudo ls", ["Bash(sudo ls)", "Bash(ls *)"]],
  ["$X *", ["Bash($X \\*)"]],
])("the suggestions for %j allow it from then on", async (command, suggestions) => {
  const { bash, gate } = gateFixture();
  expect(await bash(command)).toMatchObject({ decision: "ask", suggestions });
  await gate.grant(suggestions, "session");
  expect((await bash(command)).decision).toBe("allow");
});

test("in a branch's folder, a command that names the parent's is refused with a hint", async () => {
  const { bash, root, workspace } = gateFixture({ defaultMode: "bypassPermissions" }, { branch: true });
  expect(await bash(`cd ${root} && ls`)).toMatchObject({
    decision: "deny",
    reason: expect.stringContaining(workspace),
  });
  expect((await bash(`ls ${root}-other ${workspace}/src`)).decision).toBe("allow");
});

test("an allowed writer asks when its target is only known when it runs", async () => {
  const { bash } = gateFixture({ allow: ["Bash(tee *)", "Bash(echo *)"] });
  expect((await bash("echo x | tee $(echo .git/hooks/pre-commit)")).decision).toBe("ask");
  expect((await bash("echo $x | tee notes.txt")).decision).toBe("allow");
});

describe("in plan mode with the shell allowed", () => {
  const inPlan = async (command: string) =>
    (await gateFixture({ defaultMode: "plan", allow: ["Bash"] }).bash(command)).decision;

  test.each([
    "ls -la src/*.ts 2>/dev/null",
    "cd src && git --no-pager log --oneline | head -5",
    "git branch -a",
    "find . -name '*.ts' | xargs wc -l",
    "sed -n 1,20p src/a.ts",
  ])("%j runs", async (command) => expect(await inPlan(command)).toBe("allow"));

  test.each([
    "npm test",
    "ls > list",
    "ls $(touch x)",
    "./ls",
    "PATH=. ls",
    "git commit -m log",
    "git branch new",
    "git -c core.pager=x log",
    "git diff --output=x",
    "git log $OPTION",
    "find . -delete",
    "sort -o a b",
    "sed -n 1p -i src/a.ts",
    "ls | xargs rm",
  ])("%j is refused", async (command) => expect(await inPlan(command)).toBe("deny"));
});
