#include "bake.h"

#include "animation_writer.h"

namespace mote::editor {

Bake::Bake(const Document& document, const Registry& registry, const Showing& showing, const BakeSettings& settings,
           const View& view, Color background, std::filesystem::path file)
    : preview_(registry), settings_(settings), view_(view), file_(std::move(file)) {
    constexpr int largestSheet = 8192;
    const glm::ivec2 sheet = tools::gridFor(settings.frames) * settings.size;
    if (!(settings.end > settings.start)) throw Error({{.message = "the end must come after the start"}});
    if (std::max(sheet.x, sheet.y) > (settings.isGif ? 2 : 1) * largestSheet)
        throw Error({{.message = "that is too large; take fewer or smaller frames"}});
    preview_.loops = false;
    preview_.show(document, showing);
    Status(preview_.problems()).check();
    preview_.inputs().refuseAsOutput(file_).check();
    preview_.seek(settings.start);
    preview_.scene().background = {background.r, background.g, background.b, settings.isGif ? 1.0F : 0.0F};
}

std::optional<Status> Bake::step(SceneRenderer& renderer) {
    const double length = settings_.end - settings_.start;
    const double until = settings_.start + length * static_cast<double>(frames_.size() + 1) / settings_.frames;
    while (preview_.time() < until - 1e-6) preview_.advance(until - preview_.time());
    renderer.render(preview_.scene(), view_, settings_.size);
    frames_.push_back(renderer.capture());
    if (std::ssize(frames_) < settings_.frames) return std::nullopt;
    return settings_.isGif ? tools::saveGif(frames_, length, file_)
                           : savePng(tools::makeSheet(frames_, tools::gridFor(settings_.frames)), file_);
}

}  // namespace mote::editor
