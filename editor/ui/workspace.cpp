#include "workspace.h"

#include <algorithm>

#include "disk.h"
#include "widgets/gui.h"

namespace mote::editor {

Workspace::Workspace(EditorSettings editorSettings)
    : settings(std::move(editorSettings)),
      preferences(Preferences::load(settings.home / "preferences.yaml")),
      document(Document::blank(FileKind::Effect, detail::absolutePath("."))),
      preview(settings.registry),
      tree(document.tree()),
      shaderErrors(settings.registry) {}

const Item& Workspace::selected() const {
    if (selected_ == nullptr || selection_ != document.selection()) {
        selection_ = document.selection();
        selected_ = outline.find(selection_);
        if (selected_ == nullptr) selected_ = &outline;
    }
    return *selected_;
}

bool Workspace::isSelected(const Item& item) const {
    return &item == &selected() || std::ranges::count(document.alsoSelected(), item.path) > 0;
}

EffectNode* Workspace::focusedEffect() const {
    if (auto* own = dynamic_cast<EffectNode*>(preview.nodeAt(selected().path))) return own;
    const std::vector<EffectNode*> all = preview.effects();
    return all.empty() ? nullptr : all.front();
}

void Workspace::refresh() {
    preview.show(document, showing);
    if (tree == document.tree() && outlined_ == document.path()) return;
    tree = document.tree();
    outlined_ = document.path();
    outline = outlineOf(*tree, document.kind(), document.name());
    selected_ = nullptr;
    Gui::needGlyphsOf(document.text());
    Gui::needGlyphsOf(detail::toUtf8(document.path()));
}

const Item* Workspace::emitterNamed(const std::string& emitterName) const {
    const Item* found = nullptr;
    const Node* node = focusedEffect();
    outline.forEach([&](const Item& item) {
        if (item.kind == Item::Kind::Emitter && item.label == emitterName && preview.nodeAt(item.path) == node)
            found = &item;
    });
    return found;
}

std::vector<std::pair<std::string, Data>> Workspace::parametersOf(const Item& item) const {
    const Result<Document> named = Document::open(folder() / detail::fromUtf8(textAt(*tree, item.path / "file")));
    const std::shared_ptr<const Data> source = named ? named.value().tree() : tree;
    const Data* declared = find(*source, named ? Path() / "parameters" : item.path / "effect" / "parameters");
    std::vector<std::pair<std::string, Data>> parameters;
    for (const Data& each : declared != nullptr ? declared->items : std::vector<Data>())
        parameters.emplace_back(each.key, each.find("default") != nullptr ? *each.find("default") : each);
    return parameters;
}

void Workspace::say(std::string text, Severity severity) {
    message = {.severity = severity, .message = std::move(text)};
    messageTime = ImGui::GetTime();
}

void Workspace::reportFailure(const Status& status) {
    if (status) return;
    std::string text = status.diagnostics().front().message;
    if (text.front() >= 'a' && text.front() <= 'z') text.front() = static_cast<char>(text.front() - 32);
    say(text.append("."), Severity::Error);
}

void Workspace::restructured(const Status& status) {
    reportFailure(status);
    if (!status) return;
    showing.hidden.clear();
    showing.solo.reset();
}

void Workspace::reportRendererProblem(const Diagnostic& said) {
    say(said.toString(), said.severity);
    if (said.severity == Severity::Error) shaderErrors.add(document, said);
}

}  // namespace mote::editor
