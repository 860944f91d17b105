#include <mote/effect_file.h>
#include <mote/effect_library.h>

#include <chrono>
#include <set>

#include "disk.h"
#include "file_watch.h"
#include "files_access.h"
#include "records.h"
#include "simulation.h"
#include "warn.h"

namespace mote {

using detail::EffectProgram;

struct EffectLibrary::Data {
    struct Entry {
        std::filesystem::path path{};
        Effect effect{};
        Status status{};
        detail::FileWatch watch{};
        bool hasLoaded = false;  ///< True once any load has succeeded.
    };

    /// An old version of an effect that something still holds.
    struct Superseded {
        std::weak_ptr<const EffectProgram> program;
        const Entry* entry;
    };

    std::filesystem::path folder;
    LibrarySettings settings;
    std::shared_ptr<detail::ImageCache> images = std::make_shared<detail::ImageCache>();
    std::map<std::string, Entry, std::less<>> entries{};
    std::map<const EffectProgram*, Superseded> superseded{};
    /// The programs that `adopt` has looked at.
    std::set<std::weak_ptr<const EffectProgram>, std::owner_less<>> considered{};
    std::chrono::steady_clock::time_point lastPoll{};

    static bool isFileName(std::string_view name) { return name.ends_with(".yaml") || name.ends_with(".yml"); }

    bool load(Entry& entry) {
        entry.watch = detail::FileWatch(images);
        const detail::Loading loading(settings.files);
        loading->watch = &entry.watch;
        const Result<Effect> loaded = loadEffect(entry.path, settings.registry, loading.files);
        entry.status = loaded.diagnostics();
        if (loaded) {
            const std::weak_ptr<const EffectProgram> old = EffectProgram::shared(entry.effect);
            entry.effect = loaded.value();
            entry.hasLoaded = true;
            if (!old.expired()) superseded[old.lock().get()] = {old, &entry};
        }
        for (const Diagnostic& said : loaded.diagnostics()) detail::report(settings.onWarning, said);
        return loaded.ok();
    }

    Entry& find(std::string_view name) {
        // A name means the same effect with or without its extension.
        if (constexpr std::string_view usual = ".effect.yaml";
            name.ends_with(usual) && !isFileName(name.substr(0, name.size() - usual.size())))
            name.remove_suffix(usual.size());
        if (const auto known = entries.find(name); known != entries.end()) return known->second;
        Entry& entry = entries[std::string(name)];
        entry.path = folder / detail::fromUtf8(name);
        if (!isFileName(name)) entry.path += ".effect.yaml";
        load(entry);
        return entry;
    }

    /// Starts to watch the folder's effects that were loaded in another way, as by a scene. Returns how many of them
    /// differ from their files.
    std::size_t adopt(const World& world) {
        std::size_t count = 0;
        for (const detail::Instance& instance : detail::Simulation::of(world).state.instances.all()) {
            const EffectProgram* program = &instance.program();
            if (instance.handle.serial == 0 || instance.effect.file().path.empty() || superseded.contains(program) ||
                !considered.insert(EffectProgram::shared(instance.effect)).second)
                continue;
            const std::filesystem::path inside =
                detail::fromUtf8(instance.effect.file().path).lexically_relative(folder);
            const std::string name = detail::toUtf8(inside);
            if (inside.empty() || *inside.begin() == ".." || !isFileName(name)) continue;
            const Entry& entry = find(name);
            if (&EffectProgram::of(entry.effect) == program) continue;
            superseded[program] = {EffectProgram::shared(instance.effect), &entry};
            count += entry.status && !detail::equalFields(&entry.effect.definition(), &instance.effect.definition(),
                                                          detail::typeOf<EffectDef>())
                         ? 1U
                         : 0U;
        }
        std::erase_if(considered, [](const auto& known) { return known.expired(); });
        return count;
    }

    std::size_t poll() {
        const auto now = std::chrono::steady_clock::now();
        if (std::chrono::duration<double>(now - lastPoll).count() < settings.pollSeconds) return 0;
        lastPoll = now;
        std::size_t count = 0;
        for (auto& [name, entry] : entries) count += entry.watch.poll(settings.files) && load(entry) ? 1U : 0U;
        return count;
    }
};

EffectLibrary::EffectLibrary(const std::filesystem::path& folder, LibrarySettings settings)
    : data_(std::make_unique<Data>()) {
    data_->folder = detail::FilesAccess::wholePath(settings.files, folder);
    data_->settings = std::move(settings);
}

EffectLibrary::~EffectLibrary() = default;

Effect EffectLibrary::get(std::string_view name) { return data_->find(name).effect; }

Status EffectLibrary::status(std::string_view name) { return data_->find(name).status; }

std::size_t EffectLibrary::reload(World& world) {
    std::size_t count = data_->poll();
    auto& superseded = data_->superseded;
    std::erase_if(superseded, [](const auto& old) { return old.second.program.expired(); });
    count += data_->adopt(world);
    if (superseded.empty()) return count;
    for (const detail::Instance& instance : detail::Simulation::of(world).state.instances.all()) {
        const auto old = superseded.find(&instance.program());
        if (old != superseded.end() && old->second.entry->hasLoaded)
            world.reconfigure(instance.handle, old->second.entry->effect);
    }
    return count;
}

}  // namespace mote
