#include "props.h"

#include <glm/gtc/noise.hpp>

namespace {

using mote::Color;
using mote::Mesh;
using mote::MeshNode;

/// From -1 to 1, and the same each time.
float jitter(int index, int purpose) { return glm::simplex(glm::vec2(index, purpose) * 7.31F + 0.4F); }

/// Pushes each vertex in or out, and drops the normals, so that it has facets.
std::shared_ptr<const Mesh> roughened(Mesh mesh, int variety, float depth) {
    for (glm::vec3& position : mesh.positions) {
        const glm::vec3 place = position + static_cast<float>(variety) * 3.7F;
        position *= 1 + depth * (glm::simplex(place * 1.3F) + 0.3F * glm::simplex(place * 4.0F));
    }
    mesh.normals.clear();
    return std::make_shared<Mesh>(std::move(mesh));
}

MeshNode& addProp(mote::Node& parent, std::shared_ptr<const Mesh> mesh, Color color, glm::vec3 position,
                  glm::vec3 size) {
    auto& prop = parent.add<MeshNode>(std::move(mesh), color);
    prop.setPosition(position);
    prop.setScale(size);
    return prop;
}

/// A node that is turned to the `index`-th of `count` places around its parent.
mote::Node& addSpoke(mote::Node& parent, int index, int count) {
    mote::Node& spoke = parent.add();
    spoke.setEulerAngles(
        {0, 360.0F * (static_cast<float>(index) + 0.15F * jitter(index, count)) / static_cast<float>(count), 0});
    return spoke;
}

}  // namespace

void addGround(mote::Node& parent) {
    addProp(parent, std::make_shared<Mesh>(Mesh::plane()), Color::hex(0x6b6152), glm::vec3(0), {200, 1, 200});
    const auto pebble = roughened(Mesh::sphere(), 40, 0.18F);
    for (int i = 0; i < 60; i++) {
        const float size = 0.06F + 0.04F * jitter(i, 1);
        addProp(addSpoke(parent, i, 23), pebble, Color::hex(0x77716a), {1 + 0.05F * static_cast<float>(i), 0, 0},
                {size * 1.4F, size * 0.8F, size});
    }
}

void addFirePit(mote::Node& parent) {
    constexpr int stones = 13;
    for (int i = 0; i < stones; i++) {
        const glm::vec3 size(0.24F + 0.04F * jitter(i, 2), 0.2F + 0.05F * jitter(i, 3), 0.31F);
        addProp(addSpoke(parent, i, stones), roughened(Mesh::sphere(), i, 0.13F), Color::hex(0x85807c),
                {0.66F, 0.04F, 0}, size);
    }
    addProp(parent, roughened(Mesh::sphere(), 20, 0.15F), Color::hex(0x1a120e), glm::vec3(0), {1.05F, 0.08F, 1.05F});

    const auto coal = roughened(Mesh::sphere(), 30, 0.25F);
    for (int i = 0; i < 40; i++) {
        MeshNode& lump = addProp(addSpoke(parent, i, 11), coal, Color::hex(0x140c08),
                                 {0.01F * static_cast<float>(i), 0.04F, 0}, glm::vec3(0.07F));
        const float heat = glm::clamp(1 - static_cast<float>(i) / 50 + 0.4F * jitter(i, 4), 0.0F, 1.0F);
        lump.glow = {heat, 0.3F * heat * heat, 0.02F};
    }

    constexpr int logs = 7;
    for (int i = 0; i < logs; i++) {
        MeshNode& log = addProp(addSpoke(parent, i, logs), roughened(Mesh::cylinder(), i, 0.1F), Color::hex(0x3a281c),
                                {0.25F, 0.18F, 0.04F}, {0.1F, 0.56F, 0.1F});
        log.setEulerAngles({8 * jitter(i, 5), 0, 52 + 7 * jitter(i, 6)});
    }
}

void addBasin(mote::Node& parent) {
    const auto cylinder = std::make_shared<Mesh>(Mesh::cylinder());
    const Color stone = Color::hex(0xa8a49c);
    constexpr int blocks = 26;
    for (int i = 0; i < blocks; i++)
        addProp(addSpoke(parent, i, blocks), roughened(Mesh::sphere(), i, 0.08F), stone, {1.5F, 0.1F, 0},
                {0.3F, 0.36F, 0.44F});
    addProp(parent, cylinder, Color::hex(0x2c5878), {0, 0.075F, 0}, {3, 0.15F, 3});
    addProp(parent, cylinder, stone, {0, 0.2F, 0}, {0.5F, 0.2F, 0.5F});
    addProp(parent, cylinder, stone, {0, 0.45F, 0}, {0.16F, 0.9F, 0.16F});
}
