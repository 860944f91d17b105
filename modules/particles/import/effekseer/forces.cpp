#include <mote/affectors.h>

#include "node.h"

namespace mote::foreign::effekseer {
namespace {

constexpr float perSecondSquared = framesPerSecond * framesPerSecond;

class Forces {
public:
    Forces(const Node& node, bool isInSpot, EmitterDef& body) : node_(node), isInSpot_(isInSpot), body_(body) {}

    void addField(const Element& field) {
        const bool isOld = field.project().isBefore(Release::V160);
        const float power = field["Power"].number(1);
        const glm::vec3 center = field["Position"].vector() - body_.offset;
        const glm::vec3 axis = detail::rotationOfEuler(field["Rotation"].vector()) * glm::vec3(0, 1, 0);
        const int type = field["Type"].whole();
        if (type != 0 && field["Falloff/Type"].whole() != 0)
            field["Falloff"].warn("a force field's falloff is left out");
        switch (type) {
            case 0: return;
            case 1:
                return addTurbulence(field["Turbulence"],
                                     isOld ? field["Turbulence/Strength"].number(0.1F) * 10 : power, isOld);
            case 2: return add(AwayFromPoint{.point = center, .strength = power * framesPerSecond});
            case 3:
                // A spot's axes are rotated, and the wind's direction mustn't be.
                return add(Acceleration{axis * (power * framesPerSecond), isInSpot_ ? Space::World : Space::Local});
            case 4:
                return addVortex(center, axis, isOld ? power / 5 : power,
                                 isOld || field["Vortex/VortexType"].whole() == 1);
            case 7: return add(Drag{std::max(power, 0.0F)});
            case 8: return addGravity(field);
            case 9: return addAttraction(field["AttractiveForce"], power);
            default: field["Type"].warn("this type of force field is unknown, and is left out");
        }
    }

    void addGravity(const Element& owner) {
        const glm::vec3 gravity = owner["Gravity/Gravity"].vector();
        if (gravity != glm::vec3(0)) add(Acceleration{gravity * unscaled()});
    }

    /// Effekseer pulls towards a place that the game gives, which becomes the parameter `target`.
    void addAttraction(const Element& values, float force) {
        std::vector<Parameter>& parameters = values.project().job.effect.parameters;
        if (parameters.empty()) parameters.push_back({"target", glm::vec3(0)});
        const float reach = values["MaxRange"].number();
        add(TowardsPoint{.point = Param{"target"},
                         .strength = force * unscaled(),
                         .radius = reach > 0 ? reach * unscaled() / perSecondSquared : forever,
                         .space = Space::World});
        // Each frame, Effekseer mixes this much of the direction to the target into the heading.
        const float control = std::clamp(values["Control"].number(1), 0.0F, 1.0F);
        if (control > 0)
            add(Home{Param{"target"}, glm::degrees(std::atan2(control, 1 - control)) * framesPerSecond, Space::World});
    }

private:
    void add(const Affector& affector) { body_.affectors.push_back(affector); }

    /// The unit conversion for forces that ignore the parent's scale in Effekseer, since Mote's forces don't.
    [[nodiscard]] float unscaled() const { return perSecondSquared / std::max(node_.parent.scale, 1e-3F); }

    /// Effekseer's noise is a velocity and Mote's a force, so the strength is chosen to move particles about as far in
    /// a life.
    void addTurbulence(const Element& values, float power, bool isOld) {
        const float cell = std::max(values["FieldScale"].number(4), 0.01F);
        const float way =
            std::abs(power) * (isOld || values["TurbulenceType"].whole() == 1 ? 0.07F : 0.15F) * node_.life;
        const float seconds = node_.life / framesPerSecond;
        add(Turbulence{.strength = PerAxis(2 * std::min(way, std::sqrt(way * cell)) / (seconds * seconds)),
                       .frequency = 1 / cell,
                       .octaves = std::clamp(values["Octave"].whole(1), 1, 6)});
    }

    void addVortex(glm::vec3 center, glm::vec3 axis, float power, bool keepsSpeed) {
        const float radius = keepsSpeed ? std::max(glm::length(glm::cross(center, axis)), 1.0F) : 1;
        add(Orbit{center, axis, std::clamp(glm::degrees(power / 12 / radius) * framesPerSecond, -1e6F, 1e6F)});
    }

    const Node& node_;
    bool isInSpot_;
    EmitterDef& body_;
};

}  // namespace

bool addForces(const Node& node, bool isInSpot, EmitterDef& body) {
    const std::size_t before = body.affectors.size();
    const Element values = node.element["LocationAbsValues"];
    Forces forces(node, isInSpot, body);
    for (const char* number : {"1", "2", "3", "4"}) forces.addField(values[std::string("LocalForceField") + number]);
    const int oldType = values.project().isBefore(Release::V160) ? values["Type"].whole() : 0;
    if (oldType == 1) forces.addGravity(values);
    if (oldType == 2) forces.addAttraction(values["AttractiveForce"], values["AttractiveForce/Force"].number());
    return body.affectors.size() > before;
}

}  // namespace mote::foreign::effekseer
