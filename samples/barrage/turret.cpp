#include "turret.h"

#include <glm/gtc/matrix_transform.hpp>

namespace {

constexpr float barrelLength = 1.9F;

mote::MeshNode& addPart(mote::Node& parent, const mote::Asset<mote::Mesh>& mesh, std::uint32_t rgb, float height,
                        glm::vec3 size) {
    auto& part = parent.add<mote::MeshNode>(mesh, mote::Color::hex(rgb));
    part.setPosition({0, height, 0});
    part.setScale(size);
    return part;
}

}  // namespace

Turret::Turret(glm::vec3 place, mote::Color teamColor) : color(teamColor) {
    // All turrets share these meshes, so that the renderer uploads each once.
    static const mote::Asset<mote::Mesh> cylinder = mote::Mesh::cylinder();
    static const mote::Asset<mote::Mesh> sphere = mote::Mesh::sphere();

    setPosition(place);
    addPart(*this, cylinder, 0x5c6270, 0.15F, {2.5F, 0.3F, 2.5F});
    lamps_.push_back(&addPart(*this, cylinder, 0x101010, 0.36F, {1.9F, 0.12F, 1.9F}));
    addPart(*this, cylinder, 0x788090, 0.62F, {1.9F, 0.4F, 1.9F});
    head_ = &add();
    head_->setPosition({0, 0.95F, 0});
    addPart(*head_, sphere, 0x9aa2b2, 0, glm::vec3(1.45F));
    barrel_ = &head_->add();
    addPart(*barrel_, cylinder, 0x788090, barrelLength / 2, {0.46F, barrelLength, 0.46F});
    lamps_.push_back(&addPart(*barrel_, cylinder, 0x101010, barrelLength - 0.25F, {0.54F, 0.14F, 0.54F}));
}

bool Turret::damage(float fraction) {
    if (!isWorking()) return false;
    health_ -= fraction;
    if (health_ > 0) return false;
    health_ = 1;
    repairLeft_ = repairTime;
    return true;
}

glm::mat4 Turret::shoot(glm::vec3 direction) {
    head_->setRotation(glm::quat(glm::vec3(0, 1, 0), glm::normalize(direction)));
    recoil_ = 0.45F;
    return glm::translate(head_->worldTransform(), {0, barrelLength, 0});
}

void Turret::onUpdate(double seconds) {
    repairLeft_ = std::max(repairLeft_ - static_cast<float>(seconds), 0.0F);
    recoil_ *= std::exp(-9 * static_cast<float>(seconds));
    barrel_->setPosition({0, -recoil_, 0});
    for (mote::MeshNode* lamp : lamps_) lamp->glow = isWorking() ? color : mote::Color{0, 0, 0};
}
