// A lane's two queues move together.

(* hierconn *) wire [6:0] \pixels.f_count , \pixels.f_unpublished , \texels.f_count ,
    \texels.f_unpublished ;
(* hierconn *) wire [1:0] \pixels.f_recent , \texels.f_recent ;

a_texel_finds_its_pixel: assert property (!texels_valid || pixels_valid);

pixels_wait_for_the_divide: assert property (
    pixels.f_count == texels.f_count + $countones(occupied >> 1));
shows_only_a_fence: assert property (!fence_shown || at_fence);
queues_publish_at_once: assert property (
    pixels.f_unpublished == 0 && texels.f_unpublished == 0 && pixels.f_recent == occupied[2:1]);

// A fence counts as delivered from its pulse on.
wire [6:0] f_beats = pixels.f_count + occupied[0] - fence_shown;
// One bit for each cycle from the lane's input to its output: it holds a beat or a fence.
wire [63:0] f_stages = {texels_valid, texels.f_recent, occupied};
// With the fence bit at the head, all that decides when a beat leaves.
wire [63:0] f_flow = {fence_shown, clamp_pixel_fence, occupied, texels.f_recent, texels.f_count};
