#include <fmt/format.h>

#include "disk.h"
#include "panels.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

void rightAligned(const std::string& text, float right, ImU32 color) {
    ImGui::SameLine(right - ImGui::CalcTextSize(text.c_str()).x);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color), "%s", text.c_str());
}

/// The item that a line of the file belongs to: the last one that starts at or before that line.
const Item& itemAtLine(const Workspace& workspace, int line) {
    const Item* nearest = &workspace.outline;
    int nearestLine = 0;
    workspace.outline.forEach([&](const Item& item) {
        const int own = find(*workspace.tree, item.keys())->at.line;
        if (own <= line && own >= nearestLine) {
            nearest = &item;
            nearestLine = own;
        }
    });
    return *nearest;
}

void showProblems(Workspace& workspace) {
    for (const Diagnostic& said : workspace.preview.problems()) {
        const bool isOwn = said.file == detail::toUtf8(workspace.document.path());
        const Item& item = itemAtLine(workspace, isOwn ? said.line : 0);
        note(isOwn ? fmt::format("{}: {}", item.label, said.message) : said.toString(),
             said.severity == Severity::Error ? theme::error : theme::warning);
        if (ImGui::IsItemClicked()) workspace.document.select(item.path);
    }
}

void showShaderErrors(Workspace& workspace) {
    for (const ShaderErrors::Entry& error : workspace.shaderErrors.of(workspace.document)) {
        const Item& item = itemAtLine(workspace, find(*workspace.document.tree(), error.path)->at.line);
        note(fmt::format("{}, {}: {}", item.label, error.path.last(), error.text), theme::error);
        landmark("listed shader error/" + error.text);
        if (ImGui::IsItemClicked()) workspace.document.select(item.path);
    }
}

void showAdvice(Workspace& workspace, const EmitterRow& emitter) {
    if (emitter.neededCapacity == 0) return;
    const std::string advice =
        fmt::format("full: raise max_particles to {}", grouped(static_cast<std::uint64_t>(emitter.neededCapacity)));
    note(advice, theme::warning);
    landmark(advice);
    const Item* item = workspace.emitterNamed(emitter.name);
    if (item == nullptr || !button("Raise it", "raise/" + emitter.name)) return;
    workspace.document.edit("Change max_particles", [&](Data& tree) {
        put(tree, item->keys() / "max_particles", Data::scalar(std::to_string(emitter.neededCapacity)));
    });
}

}  // namespace

void showStatistics(Workspace& workspace, const Statistics& statistics) {
    const float right = ImGui::GetCursorPosX() + restOfLine();
    Gui::pushFont(Gui::Font::Small);
    showProblems(workspace);
    showShaderErrors(workspace);
    const std::array columns{right - em(6.2F), right - em(2.4F), right};
    ImGui::TextDisabled("STATISTICS");
    rightAligned("live", columns[0], theme::quiet);
    rightAligned("a tick", columns[1], theme::quiet);
    rightAligned("on", columns[2], theme::quiet);
    std::string lastHolder;
    for (const EmitterRow& emitter : statistics.emitters) {
        const bool isGpu = emitter.backend.backend == Backend::Gpu;
        // A nested effect's emitters stand under its name.
        const std::size_t slash = emitter.name.rfind('/');
        const std::string holder = slash == std::string::npos ? "" : emitter.name.substr(0, slash);
        if (std::exchange(lastHolder, holder) != holder && !holder.empty())
            ImGui::TextDisabled("%s", fitted(holder, restOfLine()).c_str());
        ImGui::BeginGroup();
        const std::string name = slash == std::string::npos ? emitter.name : "› " + emitter.name.substr(slash + 1);
        ImGui::TextUnformatted(fitted(name, columns[0] - em(3.6F)).c_str());
        ImGui::EndGroup();
        tooltip(emitter.name);
        rightAligned(grouped(emitter.counts.alive), columns[0], theme::text);
        rightAligned(isGpu ? "–" : fmt::format("{:.0f} µs", emitter.microseconds), columns[1], theme::quiet);
        rightAligned(isGpu ? "GPU" : "CPU", columns[2], theme::quiet);
        tooltip(fmt::format("On the {}, since {}.", isGpu ? "GPU" : "CPU", emitter.backend.reason));
        if (emitter.counts.dropped > 0) note(fmt::format("{} dropped", grouped(emitter.counts.dropped)));
        showAdvice(workspace, emitter);
    }
    if (workspace.preview.isPaused()) {
        const std::string hash = fmt::format("{:016x}", workspace.preview.world().hash());
        ImGui::TextDisabled("%s", fitted("hash " + hash, restOfLine()).c_str());
        landmark("hash/" + hash);
        tooltip("A hash of all particles. The command \"mote simulate\" prints the same one for this time.");
    }
    ImGui::PopFont();
}

}  // namespace mote::editor
