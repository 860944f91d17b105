#include <mote/scene_file.h>

#include <chrono>

#include "file_watch.h"
#include "files_access.h"
#include "particle_node_types.h"
#include "scene_io.h"
#include "warn.h"

namespace mote {

Status loadScene(Scene& scene, const std::filesystem::path& path, const Registry& registry, const Files& files) {
    detail::SceneLoad load{.path = path, .files = files};
    return detail::loadParticleScene(scene, load, registry);
}

Status saveScene(const Scene& scene, const std::filesystem::path& path) {
    return detail::writeScene(scene, detail::allNodeTypes(), path);
}

struct LiveScene::Data {
    Scene& scene;
    std::filesystem::path path;
    LibrarySettings settings;
    detail::FileWatch watch{};
    Status status{};
    std::optional<detail::SceneRecord> applied{};
    std::chrono::steady_clock::time_point lastPoll{};

    bool load() {
        watch = detail::FileWatch(watch.images);
        const detail::Loading loading(settings.files);
        loading->watch = &watch;
        detail::SceneLoad sceneLoad{.path = path, .files = loading.files};
        Result<detail::SceneRecord> record = detail::readParticleScene(sceneLoad, settings.registry);
        status = record.diagnostics();
        if (record) {
            detail::applyScene(scene, record.value(), applied ? &*applied : nullptr);
            applied = std::move(record.value());
        }
        for (const Diagnostic& said : status.diagnostics()) detail::report(settings.onWarning, said);
        return status.ok();
    }
};

LiveScene::LiveScene(Scene& scene, const std::filesystem::path& path, LibrarySettings settings) {
    std::filesystem::path whole = detail::FilesAccess::wholePath(settings.files, path);
    data_ = std::make_unique<Data>(Data{scene, std::move(whole), std::move(settings)});
    data_->load();
}

LiveScene::~LiveScene() = default;

const Status& LiveScene::status() const { return data_->status; }

bool LiveScene::reload() {
    const auto now = std::chrono::steady_clock::now();
    if (std::chrono::duration<double>(now - data_->lastPoll).count() < data_->settings.pollSeconds) return false;
    data_->lastPoll = now;
    return data_->watch.poll(data_->settings.files) && data_->load();
}

}  // namespace mote
