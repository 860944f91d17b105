#include <mote/draw_list.h>
#include <mote/effect_file.h>

#include <iostream>

int main() {
    mote::World world;
    world.spawn(mote::parseEffect("{emission: {rate: 100}, duration: 1, start: {lifetime: 9}}").value());
    world.step(90);
    mote::DrawList list;
    list.build(world, {});
    std::cout << list.billboards().size() << " billboards\n";
}
