#include "dialogs.h"

#include <fmt/format.h>

#include <algorithm>

#include "disk.h"
#include "scalar_text.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {
namespace fs = std::filesystem;
using detail::fromUtf8;
using detail::toUtf8;

bool endsInAny(std::string_view name, const std::vector<std::string>& endings) {
    return std::any_of(endings.begin(), endings.end(), [name](const std::string& ending) {
        return name.size() >= ending.size() && detail::sameWord(name.substr(name.size() - ending.size()), ending);
    });
}

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

class FileChooser {
public:
    explicit FileChooser(FileRequest request) : request_(std::move(request)), name_(request_.newName.value_or("")) {
        enter(request_.folder);
    }

    bool operator()() {
        if (button("Up", "file/up")) enter(request_.folder.parent_path());
        sameLineInner();
        if (std::string folder = toUtf8(request_.folder); textField("file/folder", folder, restOfLine()))
            enter(fromUtf8(folder));
        const bool isDoubleClicked = showList();
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        const bool isTyped = textField("file/name", name_, restOfLine(), "Name");
        if (isTyped) warning_.clear();
        note(warning_.empty() ? " " : warning_, theme::warning);
        const bool replaces = !replaced_.empty() && replaced_ == chosen();
        const std::optional<std::size_t> answer =
            answerButtons({replaces ? "Replace" : (request_.newName ? "Save" : "Open"), "Cancel"},
                          isTyped || !ImGui::IsAnyItemActive());
        if (answer == 1) return false;
        return (answer != 0 && !isDoubleClicked) || !accept();
    }

private:
    void enter(const fs::path& folder) {
        if (!isFolder(folder)) return;
        request_.folder = detail::absolutePath(folder);
        if (!request_.folder.has_filename()) request_.folder = request_.folder.parent_path();
        entries_ = filesIn(request_.folder, request_.endings, true);
    }

    bool showList() {
        bool isDoubleClicked = false;
        std::optional<fs::path> opened;
        ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::well);
        ImGui::BeginChild("files", {0, std::min(em(19), ImGui::GetIO().DisplaySize.y - em(14))}, true);
        for (const fs::path& entry : entries_) {
            const std::string name = toUtf8(entry.filename());
            const bool isInner = isFolder(entry);
            const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
            if (ImGui::Selectable(fmt::format("      {}", literal(name)).c_str(), name == name_,
                                  ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
                if (isInner) opened = entry;
                if (!isInner) name_ = name;
                isDoubleClicked = !isInner && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            }
            landmark(std::string("file/").append(name));
            drawIcon(isInner ? Icon::Group : Icon::Effect, corner + em(0.5F), isInner ? theme::quiet : theme::accent);
        }
        ImGui::EndChild();
        ImGui::PopStyleColor();
        if (opened) enter(*opened);
        return isDoubleClicked;
    }

    [[nodiscard]] fs::path chosen() const {
        return request_.folder / fromUtf8(endsInAny(name_, request_.endings) || !request_.newName
                                              ? name_
                                              : name_ + request_.endings.front());
    }

    bool accept() {
        if (name_.empty()) return false;
        if (isFolder(request_.folder / fromUtf8(name_))) {
            enter(request_.folder / fromUtf8(std::exchange(name_, "")));
            return false;
        }
        std::error_code ignored;
        const fs::path path = chosen();
        const bool exists = fs::exists(path, ignored);
        if (request_.newName ? exists && std::exchange(replaced_, path) != path : !exists) {
            warning_ =
                fmt::format(fmt::runtime(exists ? "{} exists already." : "There is no {}."), toUtf8(path.filename()));
            return false;
        }
        request_.onChosen(path);
        return true;
    }

    FileRequest request_;
    std::string name_;
    std::vector<fs::path> entries_;
    std::string warning_;
    fs::path replaced_;
};

}  // namespace

std::vector<fs::path> filesIn(const fs::path& folder, const std::vector<std::string>& endings, bool withFolders) {
    std::vector<std::pair<bool, fs::path>> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = toUtf8(entry->path().filename());
        const bool isFile = !isFolder(entry->path());
        if (!name.starts_with('.') && (isFile ? endsInAny(name, endings) : withFolders))
            found.emplace_back(isFile, entry->path());
    }
    std::sort(found.begin(), found.end());
    std::vector<fs::path> paths(found.size());
    std::transform(found.begin(), found.end(), paths.begin(), [](const auto& each) { return each.second; });
    return paths;
}

std::optional<std::size_t> answerButtons(const std::vector<std::string>& labels, bool takesEnter) {
    const float width = em(7);
    std::optional<std::size_t> chosen;
    ImGui::Spacing();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + restOfLine() + ImGui::GetStyle().ItemSpacing.x -
                         static_cast<float>(labels.size()) * (width + ImGui::GetStyle().ItemSpacing.x));
    for (std::size_t i = 0; i < labels.size(); i++) {
        if (i > 0) ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_Button,
                              i == 0 ? theme::faded(theme::accent, 0.35F) : ImGui::GetColorU32(ImGuiCol_Button));
        if (button(labels[i], std::string("answer/").append(labels[i]), width)) chosen = i;
        ImGui::PopStyleColor();
    }
    if (ImGui::IsWindowAppearing()) return chosen;
    if (takesEnter && Gui::current().wasPressed('\r')) chosen = 0;
    if (Gui::current().wasPressed('\x1b')) chosen = labels.size() - 1;
    return chosen;
}

void Dialogs::open(std::string title, float width, std::function<bool()> content) {
    waiting_.push_back({std::move(title), width, std::move(content)});
}

void Dialogs::ask(const Question& question) {
    open(question.title, 30, [question] {
        note(question.text, theme::text);
        std::vector<std::string> labels;
        labels.reserve(question.answers.size());
        for (const Question::Answer& answer : question.answers) labels.push_back(answer.label);
        const std::optional<std::size_t> chosen = answerButtons(labels);
        if (chosen && question.answers[*chosen].act) question.answers[*chosen].act();
        return !chosen;
    });
}

void Dialogs::askForFile(FileRequest request) {
    std::string title = request.title;
    open(std::move(title), 36, FileChooser(std::move(request)));
}

void Dialogs::askForEffect(const std::string& title, const fs::path& project, Thumbnails& thumbnails,
                           FileHandler onChosen, std::function<void()> onBrowse) {
    const std::vector<fs::path> files = filesIn(project / "assets/effects", {".effect.yaml"});
    open(title, 48, [files, project, &thumbnails, onChosen = std::move(onChosen), onBrowse = std::move(onBrowse)] {
        constexpr std::size_t columns = 4;
        const fs::path* chosen = nullptr;
        ImGui::BeginChild("cards", {0, std::min(em(32.5F), ImGui::GetIO().DisplaySize.y - em(9))});
        const float width = (restOfLine() - (columns - 1) * ImGui::GetStyle().ItemSpacing.x) / columns;
        const glm::vec2 picture(width, width * 9 / 16);
        for (std::size_t i = 0; i < files.size(); i++) {
            const std::string name = toUtf8(files[i].stem().stem());
            if (i % columns != 0) ImGui::SameLine();
            if (ImGui::InvisibleButton(name.c_str(), {width, picture.y + em(1.45F)})) chosen = &files[i];
            landmark(std::string("library/").append(name));
            const glm::vec2 corner = toGlm(ImGui::GetItemRectMin());
            thumbnails.draw(toUtf8(project / "docs/images/effects" / (name + ".jpg")), corner, picture);
            ImDrawList& list = *ImGui::GetWindowDrawList();
            if (ImGui::IsItemHovered()) list.AddRect(toIm(corner), toIm(corner + picture), theme::accent, em(0.27F));
            list.AddText({corner.x + em(0.1F), corner.y + picture.y + em(0.15F)},
                         ImGui::IsItemHovered() ? theme::accent : theme::text, titleOf(name).c_str());
        }
        ImGui::EndChild();
        const std::optional<std::size_t> answer = answerButtons({"Other file…", "Cancel"}, false);
        if (chosen != nullptr) onChosen(*chosen);
        if (answer == 0) onBrowse();
        return chosen == nullptr && !answer;
    });
}

void Dialogs::show() {
    if (waiting_.empty()) return;
    // A running dialog may add others, which leaves this reference valid.
    const Dialog& dialog = waiting_.front();
    const glm::vec2 screen = toGlm(ImGui::GetIO().DisplaySize);
    if (!ImGui::IsPopupOpen(dialog.title.c_str())) ImGui::OpenPopup(dialog.title.c_str());
    ImGui::SetNextWindowPos(toIm(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(dialog.width), screen.x - em()), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.1F), em()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.6F));
    const bool isShown =
        ImGui::BeginPopupModal(dialog.title.c_str(), nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (!isShown) return;
    Gui::pushFont(Gui::Font::Strong);
    ImGui::TextUnformatted(dialog.title.c_str());
    landmark(std::string("dialog/").append(dialog.title));
    ImGui::PopFont();
    ImGui::Spacing();
    const bool goesOn = dialog.content();
    if (!goesOn) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (!goesOn) waiting_.pop_front();
}

}  // namespace mote::editor
