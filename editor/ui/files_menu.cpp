#include "files_menu.h"

#include <fmt/format.h>

#include "browser/asset_use.h"
#include "convert.h"
#include "disk.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {
namespace fs = std::filesystem;
using detail::toUtf8;

constexpr double secondsPerFileCheck = 0.5;

std::string nameOf(const fs::path& path) { return toUtf8(path.filename()); }

}  // namespace

FilesMenu::FilesMenu(Workspace& workspace, Viewport& viewport, SceneRenderer& renderer)
    : workspace_(workspace), viewport_(viewport), renderer_(renderer), tabs_(workspace, viewport) {
    workspace.openFile = [this](const fs::path& path) {
        workspace_.later.emplace_back([this, path, origin = workspace_.documentNumber] {
            openNow(path);
            if (workspace_.documentNumber != origin) tabs_.setOrigin(origin);
        });
    };
    workspace.newFile = [this](FileKind kind) { create(kind); };
    workspace.newFromLibrary = [this] { createFromLibrary(); };
}

void FilesMenu::showMenu() {
    if (menuItem("New effect", "Ctrl+N")) create(FileKind::Effect);
    if (menuItem("New from the library…", "Ctrl+L")) createFromLibrary();
    if (menuItem("New emitter file")) create(FileKind::Emitter);
    if (menuItem("New scene")) create(FileKind::Scene);
    ImGui::Separator();
    if (menuItem("Open…", "Ctrl+O")) askToOpen();
    if (!workspace_.preferences.recent.empty() && beginMenu("Open recent")) {
        for (const std::string& file : std::vector(workspace_.preferences.recent)) {
            ImGui::PushID(file.c_str());
            if (menuItem(nameOf(detail::fromUtf8(file)))) open(detail::fromUtf8(file));
            tooltip(file);
            ImGui::PopID();
        }
        endMenu();
    }
    ImGui::Separator();
    if (menuItem("Save", "Ctrl+S")) save();
    if (menuItem("Save as…", "Ctrl+Shift+S")) saveAs();
    if (menuItem("Export a sheet or a GIF…")) askToExport();
    ImGui::Separator();
    if (menuItem("Close", "Ctrl+W")) closeTab();
    if (menuItem("Quit", "Ctrl+Q")) requestClose();
}

void FilesMenu::showTabs() {
    tabs_.show([this] { closeTab(); });
}

void FilesMenu::handleKeys() {
    const Gui& gui = Gui::current();
    if (gui.wasPressed('n', true)) create(FileKind::Effect);
    if (gui.wasPressed('l', true)) createFromLibrary();
    if (gui.wasPressed('o', true)) askToOpen();
    if (gui.wasPressed('s', true)) save();
    if (gui.wasPressed('s', true, true)) saveAs();
    if (gui.wasPressed('w', true)) closeTab();
    if (gui.wasPressed('q', true)) requestClose();
    // A field that is being typed in would hand its text to the other document.
    if (!ImGui::IsAnyItemActive()) tabs_.handleKeys();
}

void FilesMenu::showFailure(const std::string& title, const Status& status) {
    workspace_.dialogs.ask({title, status.message(), {{"OK"}}});
}

void FilesMenu::whenSafe(const Then& then) {
    // Even without changes, `then` waits for the next frame, since panels point into the document.
    if (!workspace_.document.isChanged()) return workspace_.later.push_back(then);
    workspace_.dialogs.ask({"Save your changes?",
                            fmt::format("{} has changes that aren't saved.", nameOf(workspace_.document.path())),
                            {{"Save", [this, then] { save([this, then] { workspace_.later.push_back(then); }); }},
                             {"Don't save", [this, then] { workspace_.later.push_back(then); }},
                             {"Cancel"}}});
}

void FilesMenu::adopt(const Result<Document>& document) {
    if (!document) return showFailure("It can't be opened", document);
    tabs_.add(document.value());
    if (workspace_.document.hasFile()) workspace_.preferences.noteRecent(workspace_.document.path());
}

void FilesMenu::create(FileKind kind) {
    workspace_.later.emplace_back([this, kind] { adopt(Document::blank(kind, untitledFolder())); });
}

void FilesMenu::createFromLibrary() {
    const FileHandler start = [this](const fs::path& file) {
        workspace_.later.emplace_back([this, file] {
            Result<Document> copy = Document::open(file);
            if (copy) copy.value().detach(untitledFolder());
            adopt(copy);
        });
    };
    workspace_.dialogs.askForEffect(
        "Start from a copy of", workspace_.settings.project, workspace_.thumbnails, start, [this, start] {
            workspace_.dialogs.askForFile(
                {"Start from a copy of a file", workspace_.folder(), {".yaml", ".yml"}, start});
        });
}

void FilesMenu::open(const fs::path& path) {
    workspace_.later.emplace_back([this, path] {
        if (foreign::isForeign(path)) return askToConvert(path);
        openNow(path);
    });
}

void FilesMenu::openNow(const fs::path& path) {
    if (const std::optional<std::size_t> tab = tabs_.find(path)) return tabs_.activate(*tab);
    adopt(Document::open(path));
}

void FilesMenu::askToConvert(const fs::path& source) {
    const FileHandler convert = [this, source](const fs::path& target) {
        const Status status = foreign::convert(source, target);
        if (status) workspace_.later.emplace_back([this, target] { adopt(Document::open(target)); });
        if (status.diagnostics().empty()) return;
        workspace_.dialogs.open(status ? "Not all was carried over" : "It can't be converted", 40, [status] {
            ImGui::BeginChild("messages", {0, em(14)});
            for (const Diagnostic& said : status.diagnostics())
                note(said.line > 0 ? fmt::format("Line {}: {}", said.line, said.message) : said.toString(),
                     theme::text);
            ImGui::EndChild();
            return !answerButtons({"OK"});
        });
    };
    const std::string name = nameOf(source);
    const std::string stem = name.substr(0, name.find('.', 1));
    workspace_.dialogs.askForFile({"Convert to",
                                   detail::absolutePath(source).parent_path(),
                                   {".effect.yaml"},
                                   convert,
                                   stem + (name == stem + ".effect.yaml" ? "-mote" : "") + ".effect.yaml"});
}

void FilesMenu::askToOpen() {
    workspace_.dialogs.askForFile({"Open",
                                   workspace_.folder(),
                                   {foreign::fileEndings.begin(), foreign::fileEndings.end()},
                                   [this](const fs::path& path) { open(path); }});
}

void FilesMenu::drop(const fs::path& path) {
    // The open question is about the current tab, which has to stay the current one.
    if (workspace_.dialogs.isOpen()) return workspace_.say("Answer the open question first.", Severity::Error);
    const std::string ending = toUtf8(path.extension());
    const bool isYaml = ending == ".yaml" || ending == ".yml";
    const bool joinsScene = workspace_.document.kind() == FileKind::Scene && path.stem().extension() != ".scene";
    if ((isYaml && !joinsScene) || foreign::isForeign(path)) return open(path);
    if (isYaml) {
        return workspace_.dialogs.ask(
            {nameOf(path),
             "Open it, or add it to this scene?",
             {{"Open", [this, path] { open(path); }},
              {"Add", [this, path] { workspace_.restructured(addEffect(workspace_.document, path)); }},
              {"Cancel"}}});
    }
    if (const std::optional<AssetEntry> asset = assetOfFile(path)) return useAsset(workspace_, *asset);
    workspace_.say("Drop an effect, a scene, a model or an image.", Severity::Error);
}

void FilesMenu::write(const fs::path& path, const Then& then) {
    if (const Status saved = workspace_.document.saveAs(path); !saved)
        return workspace_.dialogs.ask({"It wasn't saved",
                                       saved.message() + "\n\nThe file is as it was, and your work is still here.",
                                       {{"Save as…", [this, then] { saveAs(then); }}, {"OK"}}});
    workspace_.preferences.noteRecent(workspace_.document.path());
    workspace_.say(fmt::format("Saved {}{}", toUtf8(workspace_.document.path()),
                               Status(workspace_.preview.problems()) ? "" : ", with its errors"));
    if (then) then();
}

void FilesMenu::save(const Then& then) {
    const Document& document = workspace_.document;
    if (!document.hasFile()) return saveAs(then);
    if (!document.changeOutside()) return write(document.path(), then);
    workspace_.dialogs.ask(
        {"The file has changed",
         fmt::format("Another program has changed {}. Saving replaces what that wrote.", nameOf(document.path())),
         {{"Replace", [this, then] { write(workspace_.document.path(), then); }}, {"Cancel"}}});
}

void FilesMenu::saveAs(const Then& then) {
    const Document& document = workspace_.document;
    workspace_.dialogs.askForFile({"Save as",
                                   workspace_.folder(),
                                   {endingOf(document.kind()), ".yaml", ".yml"},
                                   [this, then](const fs::path& path) { write(path, then); },
                                   nameOf(document.path())});
}

void FilesMenu::closeTab() {
    whenSafe([this] { tabs_.closeCurrent(); });
}

void FilesMenu::quitFrom(std::size_t first) {
    for (std::size_t tab = first; tab < tabs_.size(); tab++) {
        if (!tabs_.document(tab).isChanged()) continue;
        tabs_.activate(tab);
        return whenSafe([this, tab] { quitFrom(tab + 1); });
    }
    tabs_.forgetDrafts();
    isClosed_ = true;
}

void FilesMenu::requestClose() {
    for (std::size_t tab = 0; tab < tabs_.size() && workspace_.dialogs.isOpen(); tab++) {
        if (tabs_.document(tab).isChanged()) return workspace_.say("Answer the open question first.", Severity::Error);
    }
    workspace_.later.emplace_back([this] { quitFrom(0); });
}

void FilesMenu::watch() {
    Document& document = workspace_.document;
    const bool isDue = ImGui::GetTime() >= nextFileCheck_;
    if (isClosed_) return;
    if (isDue || !ImGui::IsAnyMouseDown()) workspace_.reportFailure(tabs_.keepDraft());
    if (!isDue || workspace_.dialogs.isOpen()) return;
    nextFileCheck_ = ImGui::GetTime() + secondsPerFileCheck;
    if (workspace_.preview.pollFiles()) workspace_.thumbnails.forget();
    const std::optional<std::string> text = ImGui::IsAnyMouseDown() ? std::nullopt : document.changeOutside();
    if (!text) return;
    const auto accept = [this, text = *text](bool keepsOwn) {
        const Status status = workspace_.document.acceptFile(text, keepsOwn);
        if (!keepsOwn)
            workspace_.say(status ? "Reloaded. Undo brings back what was here." : status.message(),
                           status ? Severity::Warning : Severity::Error);
    };
    if (!document.hasOwnChanges()) return accept(false);
    workspace_.dialogs.ask(
        {"The file has changed",
         fmt::format("Another program has changed {}, and you have changes here too.", nameOf(document.path())),
         {{"Reload", [accept] { accept(false); }}, {"Keep mine", [accept] { accept(true); }}}});
}

void FilesMenu::offerDrafts() {
    for (const Recovery::Draft& draft : Recovery(workspace_.settings.home / "drafts").orphans()) {
        const auto restore = [this, draft] {
            workspace_.later.emplace_back([this, draft] {
                const Result<Document> document = draft.restore();
                adopt(document);
                if (document && tabs_.keepDraft()) draft.discard();
            });
        };
        workspace_.dialogs.ask(
            {"There is unsaved work",
             fmt::format("The editor ended before your changes to {} were saved.", nameOf(draft.path)),
             {{"Restore", restore}, {"Discard", [draft] { draft.discard(); }}, {"Later"}}});
    }
}

void FilesMenu::askToExport() {
    const double length = workspace_.preview.length();
    bakeSettings_.end = roundedTo(length < 10 ? length : 2, 0.01);
    workspace_.dialogs.open("Export", 26, [this] {
        BakeSettings& settings = bakeSettings_;
        const auto row = [](const char* label) {
            ImGui::AlignTextToFramePadding();
            ImGui::TextUnformatted(label);
            ImGui::SameLine(em(8));
        };
        const auto whole = [](const std::string& name, int& value, double most, float width) {
            if (std::int64_t wide = value; wholeNumber(name, wide, 1, most, width)) value = static_cast<int>(wide);
        };
        row("As");
        if (std::size_t kind = settings.isGif ? 1 : 0;
            choice("export/kind", kind, std::vector<std::string>{"A see-through sheet", "A GIF"}, restOfLine()))
            settings.isGif = kind == 1;
        row("Frames");
        whole("export/frames", settings.frames, 1024, restOfLine());
        row("Each, in pixels");
        whole("export/width", settings.size.x, 4096, restOfLine() / 2);
        sameLineInner();
        whole("export/height", settings.size.y, 4096, restOfLine());
        row("From and to");
        numbers("export/start", {&settings.start, 1}, {.unit = "s", .low = 0, .high = 60}, restOfLine() / 2);
        sameLineInner();
        numbers("export/end", {&settings.end, 1}, {.unit = "s", .low = 0, .high = 600}, restOfLine());
        note("It is seen as in the view.");
        const std::optional<std::size_t> answer = answerButtons({"Export…", "Cancel"}, false);
        const std::string ending = settings.isGif ? ".gif" : ".png";
        if (answer == 0)
            workspace_.dialogs.askForFile({"Export to",
                                           workspace_.folder(),
                                           {ending},
                                           [this](const fs::path& file) { startExport(file); },
                                           workspace_.outline.label + ending});
        return !answer;
    });
}

void FilesMenu::startExport(const fs::path& file) {
    try {
        const View view =
            viewport_.view(static_cast<float>(bakeSettings_.size.x) / static_cast<float>(bakeSettings_.size.y));
        const auto bake = std::make_shared<Bake>(workspace_.document, workspace_.settings.registry, workspace_.showing,
                                                 bakeSettings_, view, viewport_.background(workspace_), file);
        workspace_.dialogs.open("Exporting", 26, [this, bake] {
            const std::optional<Status> result = bake->step(renderer_);
            viewport_.invalidate();
            workspace_.isBusy = true;
            ImGui::ProgressBar(bake->progress(), {restOfLine(), em(0.5F)}, "");
            if (result && *result) workspace_.say(fmt::format("Wrote {}", toUtf8(bake->file())));
            if (result && !*result) showFailure("It wasn't exported", *result);
            return !answerButtons({"Cancel"}, false) && !result;
        });
    } catch (const Error& error) {
        showFailure("It can't be exported", error.diagnostics());
    }
}

}  // namespace mote::editor
