#pragma once

#include <mote/host_macros.h>
#include <mote/world.h>

namespace mote {

struct LibrarySettings {
    Registry registry{};
    Files files{};
    WarningHandler onWarning{};  ///< Receives the errors and warnings of each load.
    /// Time between checks of the files. A change is loaded at the second check that sees it.
    double pollSeconds = 0.2;
};

/// A game's effects by name. Each is loaded once, and again when its files change. Use it from one thread at a time.
///
///     mote::EffectLibrary effects("assets/effects");
///     world.spawn(effects.get("campfire"), transform);
///     effects.reload(world);   // Each frame, while artists are at work.
class EffectLibrary {
public:
    explicit EffectLibrary(const std::filesystem::path& folder, LibrarySettings settings = {});
    EffectLibrary(const EffectLibrary&) = delete;
    EffectLibrary& operator=(const EffectLibrary&) = delete;
    ~EffectLibrary();

    /// `spells/heal` is the folder's `spells/heal.effect.yaml`; a name that ends in `.yaml` is the file's own. After an
    /// error the result is the last good version, or else an effect without emitters.
    Effect get(std::string_view name);
    /// How the last load of that effect went. Loads the effect if it hasn't been loaded.
    Status status(std::string_view name);

    /// Loads again each effect whose file has changed, or a nested effect, texture, mesh or shader of it. The world's
    /// instances go on as the new version, as by `World::reconfigure`. Call it for each of your worlds, between
    /// updates. That includes instances of the folder's files that a scene or `loadEffect` has loaded. Returns how many
    /// effects have a new version.
    std::size_t reload(World& world);

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace mote
