#pragma once

#include <mote/particle_nodes.h>

#include <set>

#include "document/outline.h"
#include "file_watch.h"
#include "load.h"
#include "node_record.h"
#include "stage_set.h"

namespace mote::editor {

/// The settings of a document's preview. None of them is saved in the document.
struct Showing {
    std::set<Path> hidden{};
    std::optional<Path> solo{};
    bool overdraw = false;
    std::uint32_t seed = 0;  ///< The seed of a scene's world.
    Stage stage = Stage::Empty;
    std::filesystem::path stageScene{};  ///< A scene file that takes the place of `stage`.
    Carrier carrier{};
    detail::FileTexts unsaved{};  ///< The other open documents that have changes.

    [[nodiscard]] bool isDebugView() const { return !hidden.empty() || solo || overdraw; }
    bool operator==(const Showing&) const = default;
};

/// A document as a scene that plays. While the document has errors, its last good version plays on.
class Preview {
public:
    explicit Preview(Registry registry) : registry_(std::move(registry)) {}

    bool loops = true;
    /// Start and end, in seconds. Without a range, the loop runs from 0 to `length`.
    std::optional<glm::dvec2> loopRange;
    float speed = 1;

    /// Applies changes of the document or of `showing`, and returns whether there were any. Particles live on; while
    /// paused, the same moment is simulated again.
    bool show(const Document& document, const Showing& showing);
    /// If a file that the document names has changed, the next `show` reads it again. Returns whether one has.
    bool pollFiles();
    /// The files that the document has named.
    [[nodiscard]] const detail::FileWatch& inputs() const { return watch_; }
    [[nodiscard]] const Diagnostics& problems() const { return problems_; }

    void advance(double seconds);
    /// Seeks to the nearest whole tick, with exactly the result of playing from the start.
    void seek(double seconds);
    void setPaused(bool isPaused);
    [[nodiscard]] bool isPaused() const { return isPaused_; }
    [[nodiscard]] double time() const { return time_; }
    /// Seconds until every effect has finished. May be infinite.
    [[nodiscard]] double length() const;
    /// A counter that rises whenever the particles are simulated anew or the effect changes. Particle counts from
    /// before and after can't be compared.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] Scene& scene() const { return *scene_; }
    [[nodiscard]] World& world() const { return scene_->system<ParticleSystem>().world(); }
    /// The node at `path`, or null. In an effect file, every path leads to its one node.
    [[nodiscard]] Node* nodeAt(const Path& path) const;
    /// The current world transform of the parent of the item at `path`, after keyframes and bones.
    [[nodiscard]] std::optional<glm::mat4> parentTransformAt(const Path& path) const;
    /// The document's effect nodes, without those of its stage.
    [[nodiscard]] std::vector<EffectNode*> effects() const;

private:
    [[nodiscard]] static std::unique_ptr<Scene> emptyScene(std::uint32_t seed);
    /// Makes a load note its files for `pollFiles`, and see the other tabs' unsaved changes.
    void prepare(const detail::Loading& loading);
    Result<detail::SceneRecord> readScene(const Document& document);
    /// Applies the differences between two versions of a scene file to the playing scene. False if the scene has to be
    /// built anew instead, as when its tree of nodes has changed.
    bool editInPlace(const Document& document);
    Status build(Scene& scene, const Document& document, std::optional<detail::SceneRecord>& applied);
    /// Adds the scene that serves as an effect's stage. Its errors come back as warnings, since they aren't the
    /// document's.
    Diagnostics addStageScene(Scene& scene);
    /// Moves the effect of an effect file to where its carrier is now.
    void carryEffect();
    void applyDebugView(const Scene& scene, const Item& outline) const;

    Registry registry_;
    std::unique_ptr<Scene> scene_ = emptyScene(0);
    bool isScene_ = false;
    std::string text_;
    std::filesystem::path path_;
    Showing showing_;
    Carrier carrier_;  ///< The carrier of the last version that loaded.
    detail::SceneLoad load_;
    /// The record that `scene_` matches. Unset for an effect file, for a debug view, and after `copyNodes`.
    std::optional<detail::SceneRecord> applied_;
    detail::FileWatch watch_;
    Diagnostics problems_;
    bool isPaused_ = false;
    double time_ = 0;
    /// Seconds played in earlier loops, so that the carrier doesn't jump back with each loop.
    double carriedBefore_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace mote::editor
