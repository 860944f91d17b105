#include "form.h"

namespace mote::editor {

void Form::clipboardMenu(const Path& path, Pasted what) {
    const std::string name = nameOf(path) + "/clipboard";
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup(name.c_str());
    if (!ImGui::BeginPopup(name.c_str())) return;
    clipboardItems(path, what);
    ImGui::EndPopup();
}

void Form::clipboardItems(const Path& path, Pasted what) {
    const Data* outer = dataAt(path.parent());
    const bool isItem = outer != nullptr && outer->isList();
    const Path named = isItem ? path.parent() : path;
    if (const Data* own = dataAt(path); menuItem("Copy", nullptr, false, own != nullptr) && own != nullptr)
        ImGui::SetClipboardText(
            copyValue(workspace_.document, named.last(), isItem && what == Pasted::Items ? Data::list({*own}) : *own)
                .c_str());

    const char* text = ImGui::GetClipboardText();
    const Data pasted = pastedValue(workspace_.document, text != nullptr ? text : "");
    const bool fits = what == Pasted::Value ? !pasted.key.empty()
                                            : pasted.key == named.last() && pasted.isList() == (what == Pasted::Items);
    if (!menuItem("Paste", nullptr, false, fits)) return;
    if (what != Pasted::Items) return set(path, pasted);
    editEach("Paste", path, [&](Data& tree, const Path& target) {
        std::vector<Data>& items = listAt(tree, isItem ? target.parent() : target);
        const auto place = isItem ? items.begin() + static_cast<std::ptrdiff_t>(target.index() + 1) : items.end();
        items.insert(place, pasted.items.begin(), pasted.items.end());
    });
}

}  // namespace mote::editor
