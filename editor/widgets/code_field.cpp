#include "code_field.h"

#include <algorithm>

#include "widgets.h"

namespace mote::editor {
namespace {

std::optional<CodeToken::Kind> kindOfWord(std::string_view word) {
    static const std::set<std::string_view> keywords{
        "break", "case", "const", "continue", "default", "discard", "do",     "else", "false",   "for",
        "if",    "in",   "inout", "out",      "return",  "struct",  "switch", "true", "uniform", "while"};
    static const std::set<std::string_view> types{"bool", "bvec", "float", "int",  "ivec",     "mat",      "sampler",
                                                  "uint", "uvec", "vec",   "void", "Fragment", "Particle", "Vertex"};
    if (std::isdigit(static_cast<unsigned char>(word.front())) != 0) return CodeToken::Kind::Number;
    if (word.front() == '#' || keywords.contains(word)) return CodeToken::Kind::Keyword;
    if (types.contains(word.substr(0, word.find_first_of("234")))) return CodeToken::Kind::Type;
    return std::nullopt;
}

ImU32 colorOf(CodeToken::Kind kind) {
    switch (kind) {
        case CodeToken::Kind::Keyword: return theme::accent;
        case CodeToken::Kind::Type: return theme::axis(2);
        case CodeToken::Kind::Number: return theme::axis(1);
        case CodeToken::Kind::Comment: break;
    }
    return theme::quiet;
}

/// Draws each token again, in its colour, over the plain text that begins at `corner`.
void paintTokens(std::string_view code, glm::vec2 corner) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const CodeToken& token : glslTokens(code)) {
        const char* start = code.data() + token.start;
        const char* lineStart = code.data() + (code.rfind('\n', token.start) + 1);
        const auto line = static_cast<float>(std::count(code.data(), start, '\n'));
        const glm::vec2 place =
            corner + glm::vec2(ImGui::GetFont()->CalcTextSizeA(em(), FLT_MAX, 0, lineStart, start).x, em(line));
        list.AddRectFilled(toIm(place), toIm(place + toGlm(ImGui::CalcTextSize(start, start + token.length))),
                           theme::faded(theme::well, 0.6F));
        list.AddText(toIm(place), colorOf(token.kind), start, start + token.length);
    }
}

}  // namespace

std::vector<CodeToken> glslTokens(std::string_view code) {
    const auto isWord = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '#';
    };
    std::vector<CodeToken> tokens;
    for (std::size_t at = 0, end = 0; at < code.size(); at = std::max(end, at + 1)) {
        const std::string_view rest = code.substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            end = rest[1] == '/' ? std::min(code.find('\n', at), code.size())
                                 : std::min(code.find("*/", at + 2), code.size() - 2) + 2;
            for (std::size_t from = at, to = 0; from < end; from = to + 1) {
                to = std::min(code.find('\n', from), end);
                if (to > from) tokens.push_back({CodeToken::Kind::Comment, from, to - from});
            }
        } else if (isWord(rest.front())) {
            const bool isNumber = std::isdigit(static_cast<unsigned char>(rest.front())) != 0;
            for (end = at; end < code.size() && (isWord(code[end]) || (isNumber && code[end] == '.'));) end++;
            if (const auto kind = kindOfWord(code.substr(at, end - at))) tokens.push_back({*kind, at, end - at});
        }
    }
    return tokens;
}

bool codeField(const std::string& name, std::string& code, const std::set<int>& faultyLines) {
    constexpr int mostLinesInSight = 24;
    Gui::pushFont(Gui::Font::Code);
    // The text field is as large as its text and never scrolls. The child window around it does, so that line numbers
    // and colours scroll along.
    bool& isEdited = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID((name + "/edited").c_str()));
    const std::string shown = isEdited ? Gui::current().typed : code;
    const int lines = std::max(static_cast<int>(std::ranges::count(shown, '\n')) + 2, 5);
    const float height =
        em(static_cast<float>(std::min(lines, mostLinesInSight)) + 0.6F) + ImGui::GetStyle().ScrollbarSize;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::well);
    ImGui::BeginChild(name.c_str(), {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PopStyleColor();
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    const glm::vec2 padding = toGlm(ImGui::GetStyle().FramePadding);
    const float gutter = ImGui::CalcTextSize(std::to_string(lines).c_str()).x + em(0.4F);
    const glm::vec2 size(
        std::max(ImGui::GetWindowWidth() - gutter - em(), ImGui::CalcTextSize(shown.c_str()).x + em(3)),
        em(static_cast<float>(lines)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int line = 1; line < lines; line++) {
        const glm::vec2 place = corner + glm::vec2(0, padding.y + em(static_cast<float>(line - 1)));
        const bool isFaulty = !isEdited && faultyLines.contains(line);
        const std::string number = std::to_string(line);
        if (isFaulty)
            list.AddRectFilled(toIm(place), toIm(place + glm::vec2(gutter + size.x, em())),
                               theme::faded(theme::error, 0.2F));
        if (isFaulty) landmark("faulty line/" + number, place);
        list.AddText({place.x + gutter - ImGui::CalcTextSize(number.c_str()).x, place.y},
                     isFaulty ? theme::error : theme::faded(theme::quiet, 0.6F), number.c_str());
    }

    ImGui::SetCursorScreenPos({corner.x + gutter, corner.y});
    for (const ImGuiCol color : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
        ImGui::PushStyleColor(color, ImU32{0});
    const bool isChanged = textField(name + "/text", code, size.x, "", lines);
    ImGui::PopStyleColor(3);
    const bool isNowEdited = ImGui::IsItemActive() && (isEdited || ImGui::IsItemEdited());

    // The field is a window of its own, so only a later window can draw over it.
    ImGui::SetCursorScreenPos({corner.x + gutter, corner.y});
    ImGui::BeginChild("colors", toIm(size), false,
                      ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
    paintTokens(isNowEdited ? Gui::current().typed : code, corner + glm::vec2(gutter, 0) + padding);
    ImGui::EndChild();
    ImGui::EndChild();
    landmark(name);
    isEdited = isNowEdited;
    ImGui::PopFont();
    return isChanged;
}

}  // namespace mote::editor
