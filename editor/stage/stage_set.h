#pragma once

#include <mote/scene.h>

#include <array>

/// The floor, light and motion with which an effect file is previewed.
namespace mote::editor {

/// What the effect stands on, and how that is lit.
enum class Stage { Empty, Day, Night };

/// Metres between a floor and a flat effect that is put on it.
inline constexpr float aboveSurface = 0.01F;

enum class Motion { Still, Swing, Path, Feet, Hand };

/// Moves the previewed effect, to show how the effect looks in motion.
struct Carrier {
    Motion motion = Motion::Still;
    glm::vec3 place{0};  ///< Where a still effect is, and what the other motions are measured from.
    /// The points of a closed, smooth curve, relative to `place`.
    std::array<glm::vec3, 4> path{{{1.8F, 0, 0}, {0, 0, -1.2F}, {-1.8F, 0, 0}, {0, 0, 1.2F}}};

    [[nodiscard]] bool followsPath() const { return motion >= Motion::Path; }
    [[nodiscard]] bool hasFigure() const { return motion >= Motion::Feet; }
    /// The world position after `laps` times around the path.
    [[nodiscard]] glm::vec3 pathAt(double laps) const;

    bool operator==(const Carrier&) const = default;
};

/// Adds the light, and the floor if the stage has one.
void addStage(Scene& scene, Stage stage);
/// Adds a figure of 1.8 m, which stands aside until `carry` moves it.
Node& addFigure(Scene& scene);

/// Puts the effect where the carrier has it at this time. `figure` may be null unless the carrier has one.
void carry(const Carrier& carrier, double seconds, Node& effect, Node* figure);

}  // namespace mote::editor
