#include "document.h"

#include <algorithm>
#include <utility>

#include "effect_limits.h"
#include "file_layout.h"
#include "quick_patch.h"
#include "yaml.h"
#include "yaml_patch.h"

namespace mote::editor {
namespace {
namespace fs = std::filesystem;
using detail::toUtf8;

constexpr std::size_t mostUndoSteps = 2000;

Result<Data> parsed(const std::string& text, const fs::path& path) {
    Diagnostics said;
    const std::optional<Data> tree = detail::parseYaml(text, toUtf8(path), said);
    if (!tree || !said.empty()) return said;
    if (tree->isMap()) return *tree;
    return Diagnostic{
        .file = toUtf8(path), .line = 1, .message = "this is no effect or scene; those start with `version: 1`"};
}

std::optional<FileKind> kindNamed(const fs::path& path) {
    if (detail::isNamedAs(path, "scene")) return FileKind::Scene;
    if (detail::isNamedAs(path, "emitter")) return FileKind::Emitter;
    return detail::isNamedAs(path, "effect") ? std::optional(FileKind::Effect) : std::nullopt;
}

FileKind kindOf(const Data& tree, const fs::path& path) {
    const bool isEmitter =
        tree.find("emitters") == nullptr && (tree.find("emission") != nullptr || tree.find("start") != nullptr);
    return kindNamed(path).value_or(isEmitter ? FileKind::Emitter : FileKind::Effect);
}

/// Marks the lists and maps that get a line for each item if they have to be written anew.
void layOut(Data& data) {
    static constexpr std::array<std::string_view, 5> lists{"emitters", "nodes", "children", "affectors",
                                                           "sub_emitters"};
    data.ownLines =
        data.ownLines || detail::findWord(data.key, lists) || (data.key == "parameters" && data.items.size() > 1);
    for (Data& item : data.items) {
        item.ownLines = data.key == "emitters" && item.find("file") == nullptr;
        layOut(item);
    }
}

}  // namespace

Data asKind(Data tree, FileKind from, FileKind to) {
    if (from == to) return tree;
    Data result = Data::map();
    for (const std::string_view key : detail::effectKeysOfEmitterFile) {
        if (const Data* item = tree.find(key)) result.items.push_back(*item);
        erase(tree, Path() / key);
    }
    if (to == FileKind::Effect) return result.set("emitters", Data::list({tree}));
    const Data* only = find(tree, Path() / "emitters" / 0);
    if (only != nullptr) result.items.insert(result.items.end(), only->items.begin(), only->items.end());
    return result;
}

std::string endingOf(FileKind kind) {
    return std::array{".effect.yaml", ".emitter.yaml", ".scene.yaml"}.at(static_cast<std::size_t>(kind));
}

void rebase(Data& tree, const fs::path& from, const fs::path& to) {
    static constexpr std::array<std::string_view, 5> keys{"file", "texture", "mesh", "vertex", "fragment"};
    for (Data& item : tree.items) rebase(item, from, to);
    const std::string& text = tree.text;
    if (from == to || text.empty() || detail::builtinName(text) || text.find_first_of("{\n") != std::string::npos)
        return;
    std::string written = text;
    std::replace(written.begin(), written.end(), '\\', '/');
    const fs::path path = detail::fromUtf8(written);
    std::error_code ignored;
    // Uniforms and users' own affectors name files under other keys.
    const bool isPath =
        detail::findWord(tree.key, keys) || (path.has_extension() && fs::is_regular_file(from / path, ignored));
    if (isPath && path.is_relative()) tree.text = toUtf8((from / path).lexically_normal().lexically_proximate(to));
}

Result<Document> Document::fromText(std::string text, const fs::path& path) {
    const Result<Data> tree = parsed(text, path);
    if (!tree) return tree.diagnostics();
    Document document;
    document.path_ = detail::absolutePath(path);
    document.saved_ = text;
    document.now_ = {std::move(text), kindOf(tree.value(), path)};
    document.parse();
    return document;
}

Result<Document> Document::open(const fs::path& path) {
    const Result<std::string> text = detail::readFile(path, detail::mostTextMegabytes);
    if (!text) return text.diagnostics();
    Result<Document> document = fromText(text.value(), path);
    if (document) document.value().hasFile_ = true;
    return document;
}

Document Document::blank(FileKind kind, const fs::path& folder) {
    constexpr std::array texts{
        "version: 1\nemitters: []\n",
        "version: 1\nemission: {rate: 30}\nshape: {type: cone}\nstart: {lifetime: [1, 1.5], speed: [1, 1.5], size: "
        "0.2}\n",
        "version: 1\nnodes:\n"
        "  - {type: camera, position: [0, 2, 6], look_at: [0, 1, 0]}\n"
        "  - {type: light, name: sun, kind: directional, position: [0, 4, 0], rotation: [-50, -35, 0], intensity: "
        "0.5}\n"
        "  - {type: mesh, name: ground, mesh: \"builtin:plane\", color: \"#586070\", scale: [20, 1, 20]}\n"};
    return fromText(texts.at(static_cast<std::size_t>(kind)), folder / std::string("untitled").append(endingOf(kind)))
        .value();
}

std::string Document::name() const { return toUtf8(kindNamed(path_) ? path_.stem().stem() : path_.stem()); }

void Document::parse() { tree_ = std::make_shared<const Data>(parsed(now_.text, path_).value()); }

void Document::select(Path path, std::vector<Path> others) {
    std::erase(others, path);
    now_.selection = std::move(path);
    now_.alsoSelected = std::move(others);
}

void Document::asOneStep(const std::string& name, const std::function<void()>& commands) {
    const State before = now_;
    std::vector<State> earlier = std::exchange(undos_, {});
    isInGesture_ = false;
    commands();
    isInGesture_ = false;
    if (std::exchange(undos_, std::move(earlier)).empty()) return;
    keepForUndo(before);
    now_.name = name;
}

void Document::keepForUndo(State state) {
    if (undos_.size() == mostUndoSteps) undos_.erase(undos_.begin() + 1);
    undos_.push_back(std::move(state));
}

void Document::edit(const std::string& name, const std::function<void(Data&)>& change) {
    const Path selected = now_.selection;
    const std::vector<Path> others = now_.alsoSelected;
    Data wanted = *tree_;
    change(wanted);
    if (isSame(wanted, *tree_)) return;
    std::optional<PatchedText> patched = patchNumbers(now_.text, *tree_, wanted);
    if (!patched) {
        layOut(wanted);
        std::string text = patchYaml(now_.text, wanted);
        if (Result<Data> tree = parsed(text, path_)) patched = {std::move(text), std::move(tree.value())};
    }
    // An edit is dropped if its result couldn't be loaded again.
    if (!patched || patched->text.size() > detail::mostTextMegabytes << 20U) return select(selected, others);
    if (!isInGesture_ || now_.name != name) keepForUndo({now_.text, now_.kind, selected, now_.name, {}, others});
    redos_.clear();
    now_.text = std::move(patched->text);
    now_.name = name;
    isInGesture_ = true;
    tree_ = std::make_shared<const Data>(std::move(patched->tree));
}

Status Document::setText(const std::string& name, std::string text) {
    if (const Result<Data> tree = parsed(text, path_); !tree || text == now_.text) return tree.diagnostics();
    keepForUndo(now_);
    redos_.clear();
    now_.text = std::move(text);
    now_.name = name;
    isInGesture_ = false;
    parse();
    return {};
}

Document::State Document::moved(State state, FileKind kind, const fs::path& folder) const {
    const Data before = parsed(state.text, path_).value();
    Data tree = asKind(before, state.kind, kind);
    rebase(tree, state.folder.empty() ? path_.parent_path() : state.folder, folder);
    layOut(tree);
    if (!isSame(tree, before)) state.text = patchYaml(state.text, tree);
    if (std::exchange(state.kind, kind) != kind) {
        state.selection = {};
        state.alsoSelected.clear();
    }
    state.folder.clear();
    return state;
}

void Document::stepHistory(std::vector<State>& from, std::vector<State>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(now_, from.back()));
    if (!now_.folder.empty()) now_ = moved(now_, now_.kind, path_.parent_path());
    from.pop_back();
    isInGesture_ = false;
    parse();
}

Status Document::saveAs(const fs::path& path) {
    const fs::path target = detail::absolutePath(path);
    const FileKind kind = kindNamed(path).value_or(now_.kind);
    const Data* emitters = tree_->find("emitters");
    const bool isOneEmitter =
        emitters != nullptr && emitters->items.size() == 1 && emitters->items[0].find("file") == nullptr;
    if ((kind == FileKind::Scene) != (now_.kind == FileKind::Scene) ||
        (kind == FileKind::Emitter && now_.kind != kind && !isOneEmitter))
        return Diagnostic{
            .file = toUtf8(path),
            .message =
                std::string("this can't be saved as that kind of file; end its name in ").append(endingOf(now_.kind))};

    State state = moved(now_, kind, target.parent_path());
    if (Status written = detail::writeFile(target, state.text); !written) return written;

    // The undo steps remember their old folder, so that their paths still name the same files. Steps of another kind of
    // file are dropped.
    for (std::vector<State>* steps : {&undos_, &redos_}) {
        if (kind != now_.kind) steps->clear();
        for (State& step : *steps) {
            if (step.folder.empty() && target.parent_path() != path_.parent_path()) step.folder = path_.parent_path();
        }
    }
    now_ = std::move(state);
    saved_ = now_.text;
    path_ = target;
    hasFile_ = true;
    isInGesture_ = false;
    parse();
    return {};
}

void Document::detach(const fs::path& folder) {
    Data tree = *tree_;
    rebase(tree, path_.parent_path(), folder);
    saved_ = now_.text = patchYaml(now_.text, tree);
    path_ = folder / path_.filename();
    hasFile_ = false;
    parse();
}

std::optional<std::string> Document::changeOutside() const {
    if (!hasFile_) return std::nullopt;
    const Result<std::string> text = detail::readFile(path_, detail::mostTextMegabytes);
    return text && text.value() != saved_ ? std::optional(text.value()) : std::nullopt;
}

Status Document::acceptFile(std::string text, bool keepsOwn) {
    saved_ = text;
    Status status = keepsOwn ? Status() : setText("Reload", std::move(text));
    lastRead_ = status ? "" : now_.text;
    return status;
}

}  // namespace mote::editor
