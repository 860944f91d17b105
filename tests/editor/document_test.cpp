#include <random>
#include <sstream>

#include "document/keyframes.h"
#include "document/quick_patch.h"
#include "document/selection.h"
#include "document/yaml_patch.h"
#include "user.h"
#include "yaml.h"

namespace test {
namespace {
using namespace editor;

std::vector<std::filesystem::path> libraryFiles() {
    std::vector<std::filesystem::path> files = filesIn(MOTE_SOURCE_DIR "/assets/effects", {".yaml"});
    REQUIRE_GE(files.size(), 16);
    files.emplace_back(MOTE_SOURCE_DIR "/assets/scenes/camp.scene.yaml");
    return files;
}

void gatherPaths(const Data& data, const Path& path, std::vector<Path>& paths) {
    for (std::size_t i = 0; i < data.items.size(); i++) {
        const Path own = data.isMap() ? path / data.items[i].key : path / i;
        paths.push_back(own);
        gatherPaths(data.items[i], own, paths);
    }
}

std::vector<Path> pathsOf(const Data& tree) {
    std::vector<Path> paths;
    gatherPaths(tree, {}, paths);
    return paths;
}

/// Of texts with equally many.
int linesThatDiffer(const std::string& a, const std::string& b) {
    CHECK_EQ(std::count(a.begin(), a.end(), '\n'), std::count(b.begin(), b.end(), '\n'));
    std::istringstream first(a);
    std::istringstream second(b);
    int count = 0;
    for (std::string x, y; std::getline(first, x) && std::getline(second, y);) count += x != y ? 1 : 0;
    return count;
}

std::string patched(const std::string& text, const std::string& steps, const std::string& value) {
    Data tree = dataOf(text);
    value.empty() ? erase(tree, pathOf(steps)) : void(put(tree, pathOf(steps), dataOf(value)));
    return patchYaml(text, tree);
}

void applyRandomCommand(Document& document, std::mt19937& random, std::string& clipboard) {
    const auto any = [&random](const auto& options) { return options[random() % options.size()]; };
    std::vector<Path> items;
    outlineOf(*document.tree(), document.kind(), "").forEach([&items](const Item& item) {
        items.push_back(item.path);
    });
    const Path item = any(items);
    const Path inner = any(pathsOf(*document.tree()));
    const std::array values{"3",      "[1, 2]",      "'#ff8800'", "{min: 1, max: 2}", "[[0, 1], [1, 0]]",
                            "'a: b'", R"("x\ny\n")", "[]"};
    const auto change = [&](const std::function<void(Data&)>& how) {
        Data wanted = *document.tree();
        how(wanted);
        document.edit("Change", how);
        document.endGesture();
        CHECK(isSame(*document.tree(), wanted));
    };
    document.select(any(items), {any(items), any(items)});
    // A command may be refused, and then changes nothing.
    const std::string before = document.text();
    Status status;
    switch (random() % 18) {
        case 0: status = add(document, static_cast<Addition>(random() % 2 == 0 ? 0 : random() % 9)); break;
        case 1: status = rename(document, item, any(std::array{"a", "b c", "null", "#1", "é: 'x'"})); break;
        case 2: status = remove(document, item); break;
        case 3: status = duplicate(document, item); break;
        case 4: status = paste(document, std::exchange(clipboard, copy(document, item))); break;
        case 5: status = reparent(document, item, any(items)); break;
        case 6:
            if (find(*document.tree(), inner.parent())->isList()) reorder(document, inner, 0);
            break;
        case 7:
            if (inner.last() != "version") change([&](Data& tree) { erase(tree, inner); });
            break;
        case 8: document.undo(); break;
        case 9: status = add(document, any(emitterTemplates())); break;
        // Of several, those before a refused one are done.
        case 10: static_cast<void>(removeSelected(document)); break;
        case 11: static_cast<void>(duplicateSelected(document)); break;
        case 12:
            static_cast<void>(addBelow(document, item, [&] { return add(document, any(emitterTemplates())); }));
            break;
        case 13: status = addAt(document, {1, 2, 3}, [&] { return addBuiltinMesh(document, "rock"); }); break;
        case 14:
            if (item == onlyEmitter() || !find(*document.tree(), item)->isMap()) break;
            change([&, channel = static_cast<Channel>(random() % 3), seconds = random() % 4](Data& tree) {
                putKeyframe(*find(tree, item), channel, static_cast<double>(seconds), {.position = {1, 2, 3}},
                            glm::mat4(1));
            });
            break;
        case 15:
            if (const std::optional<Path> other = counterpartOf(*document.tree(), inner, item, any(items));
                other && !other->steps.empty())
                change([&](Data& tree) { put(tree, *other, dataOf("2")); });
            break;
        default: change([&, value = dataOf(any(values))](Data& tree) { put(tree, inner, value); });
    }
    if (!status) CHECK_EQ(document.text(), before);
}

TEST_CASE("undoing random commands restores the file byte for byte, and redoing them brings the result back") {
    std::uint32_t seed = 0;
    for (const std::filesystem::path& file : libraryFiles()) {
        INFO(file.string(), ", seed ", ++seed);
        std::mt19937 random(seed);
        Document document = Document::open(file).value();
        Preview preview({});
        std::string clipboard;
        for (int n = 0; n < 60; n++) {
            applyRandomCommand(document, random, clipboard);
            if (n % 6 == 0) preview.show(document, {});
        }
        const std::string result = document.text();
        int steps = 0;
        for (; !document.undoName().empty(); steps++) document.undo();
        CHECK_GT(steps, 15);
        CHECK_EQ(document.text(), contentsOf(file));
        for (; steps > 0; steps--) document.redo();
        CHECK_EQ(document.text(), result);
    }
}

TEST_CASE("opening and saving a library effect changes no byte") {
    const TempFolder folder;
    User user(folder / "home");
    for (const std::filesystem::path& original : filesIn(MOTE_SOURCE_DIR "/assets/effects", {".yaml"})) {
        const std::string text = contentsOf(original);
        const std::filesystem::path file = folder.write(original.filename().string(), text);
        user.open(file);
        // Showing a value must not change it either.
        std::vector<std::string> labels;
        user.workspace().outline.forEach([&labels](const Item& item) { labels.push_back(item.label); });
        for (const std::string& label : labels) user.click(std::string("item/").append(label));
        std::filesystem::remove(file);
        user.press('s', User::With::Control);
        CHECK_EQ(contentsOf(file), text);
    }
}

TEST_CASE("changing any one value of a library effect changes one line") {
    for (const std::filesystem::path& file : filesIn(MOTE_SOURCE_DIR "/assets/effects", {".yaml"})) {
        const std::string text = contentsOf(file);
        const Data tree = dataOf(text);
        const std::vector<Path> paths = pathsOf(tree);
        for (std::size_t i = 0; i < paths.size(); i += 3) {
            if (!find(tree, paths[i])->isScalar()) continue;
            INFO(file.string(), ": ", paths[i].text());
            CHECK_EQ(linesThatDiffer(text, patched(text, paths[i].text(), "12345")), 1);
        }
    }
}

/// Every key, value and place, which messages and later patches rely on.
std::string placesOf(const Data& data) {
    std::string text = fmt::format("{}@{}:{}={}@{}:{}(", data.key, data.keyAt.line, data.keyAt.column, data.text,
                                   data.at.line, data.at.column);
    for (const Data& item : data.items) text += placesOf(item);
    return text + ")";
}

TEST_CASE("the quick patch for dragged numbers gives what patching and parsing give") {
    std::vector<std::string> texts{"a: {名前: 1, b: [2, 3], c: \"#ffffff\"}\r\nd: 4\r\n",
                                   "a: '1'\nb: !!float 2\nc: &x 3\nd: *x\n"};
    for (const std::filesystem::path& file : libraryFiles()) texts.push_back(contentsOf(file));
    const auto parsed = [](const std::string& text) {
        Diagnostics said;
        return detail::parseYaml(text, "", said).value_or(Data{});
    };
    int quick = 0;
    for (const std::string& text : texts) {
        const Data tree = parsed(text);
        const std::vector<Path> paths = pathsOf(tree);
        for (std::size_t i = 0; i < paths.size(); i += 1 + paths.size() / 20) {
            Data wanted = tree;
            Data& value = *find(wanted, paths[i]);
            if (!value.isScalar()) continue;
            value.text = value.text.starts_with('#') ? "#12345678" : "-12.125";
            const std::optional<PatchedText> patched = patchNumbers(text, tree, wanted);
            if (!patched) continue;
            quick++;
            CHECK_EQ(patched->text, patchYaml(text, wanted));
            CHECK_EQ(placesOf(patched->tree), placesOf(parsed(patched->text)));
        }
    }
    CHECK_GT(quick, 200);
}

TEST_CASE("a patch keeps comments, spelling and line ends") {
    CHECK_EQ(patched("a: 1.50  # Why.\r\nb: 2\r\n", "b", "3"), "a: 1.50  # Why.\r\nb: 3\r\n");
    CHECK_EQ(patched("\xef\xbb\xbf# é\nColour: 'x'\nb: 2", "b", "3"), "\xef\xbb\xbf# é\nColour: 'x'\nb: 3");
    CHECK_EQ(patched("a:\n    b: 1  # One.\nc: 2\n", "a/d", "4"), "a:\n    b: 1  # One.\n    d: 4\nc: 2\n");
    CHECK_EQ(patched("a: {b: 1, c: 2}  # Two.\n", "a/b", ""), "a: {c: 2}  # Two.\n");
    CHECK_EQ(patched("a:\n  # First.\n  - 1\n  # Second.\n  - 2\n", "a/0", ""), "a:\n  # Second.\n  - 2\n");
}

TEST_CASE("a value with aliases changes only where it was edited") {
    const std::string text = "a: &x {v: 1}\nb: *x\nc: {<<: *x, w: 2}\n";
    for (const char* edited : {"a/v", "b/v", "c/v"}) {
        const Data tree = dataOf(patched(text, edited, "9"));
        for (const char* each : {"a/v", "b/v", "c/v"})
            CHECK_EQ(textAt(tree, pathOf(each)), std::string_view(each) == edited ? "9" : "1");
    }
}

}  // namespace
}  // namespace test
