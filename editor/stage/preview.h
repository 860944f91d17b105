#pragma once

#include <mote/particle_nodes.h>

#include <set>

#include "document/outline.h"
#include "file_watch.h"
#include "load.h"
#include "node_record.h"

namespace mote::editor {

/// What an effect that isn't in a scene stands on, and how that is lit.
enum class Stage { Empty, Day, Night };

/// How a document is shown. None of it is saved.
struct Showing {
    std::set<Path> hidden{};
    std::optional<Path> solo{};
    bool overdraw = false;
    std::uint32_t seed = 0;  ///< Of a scene's world.
    Stage stage = Stage::Empty;
    detail::FileTexts unsaved{};  ///< The other open documents that have changes.

    [[nodiscard]] bool isDebugView() const { return !hidden.empty() || solo || overdraw; }
    bool operator==(const Showing&) const = default;
};

/// A document as a scene that plays. While the document has errors, its last good version plays on.
class Preview {
public:
    explicit Preview(Registry registry) : registry_(std::move(registry)) {}

    bool loops = true;
    std::optional<glm::dvec2> loopRange;  ///< From and to, in seconds. Without one it loops from the start to `length`.
    bool swings = false;                  ///< Carries an effect around, to show its trail.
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
    [[nodiscard]] std::uint64_t take() const { return take_; }

    [[nodiscard]] Scene& scene() const { return *scene_; }
    [[nodiscard]] World& world() const { return scene_->system<ParticleSystem>().world(); }
    /// The node at `path`, or null. In an effect file, every path leads to its one node.
    [[nodiscard]] Node* nodeAt(const Path& path) const;
    /// For a scene's node at `path`: what its place is relative to just now, after keyframes and bones.
    [[nodiscard]] std::optional<glm::mat4> parentTransformAt(const Path& path) const;
    [[nodiscard]] std::vector<EffectNode*> effects() const;

private:
    [[nodiscard]] static std::unique_ptr<Scene> emptyScene(std::uint32_t seed);
    Result<detail::SceneRecord> readScene(const Document& document);
    /// Changes only what differs in a scene that is playing. False if its tree has changed.
    bool editInPlace(const Document& document);
    Status build(Scene& scene, const Document& document, std::optional<detail::SceneRecord>& applied);
    void applyDebugView(const Scene& scene, const Item& outline) const;

    Registry registry_;
    std::unique_ptr<Scene> scene_ = emptyScene(0);
    bool isScene_ = false;
    std::string text_;
    std::filesystem::path path_;
    Showing showing_;
    detail::SceneLoad load_;
    std::optional<detail::SceneRecord> applied_;  ///< What `scene_` is made of, unless it shows a debug view.
    detail::FileWatch watch_;
    Diagnostics problems_;
    bool isPaused_ = false;
    double time_ = 0;
    std::uint64_t take_ = 0;
};

}  // namespace mote::editor
