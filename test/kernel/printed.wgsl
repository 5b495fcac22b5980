const words = array<u32, 9>(
  0xffffffffu, 0x00000000u, 0x00000001u, 0x00000002u, 0x00000003u, 0x00000004u, 0x00000005u, 0x00000006u,
  0x00000007u
);
fn words_at(index: i32) -> u32 { return words[index]; }
struct my_all_0_results { r0: f32, r1: bool }
fn my_all_0(v0: f32, v1: i32) -> my_all_0_results {
  let bits5: u32 = 0x80000001u;
  let v5: f32 = bitcast<f32>(bits5);
  let v8: f32 = bitcast<f32>(words[2]);
  let v9: i32 = bitcast<i32>(words[3]);
  let v10: i32 = bitcast<i32>(v0);
  let v11: i32 = bitcast<i32>(bitcast<u32>(i32(v10)) >> u32(1 & 31));
  let v12: f32 = bitcast<f32>(v11);
  var v13: f32 = v12;
  for (var v14: i32 = 0; v14 < 2; v14++) {
    let v15: f32 = v13;
    let v16: bool = v15 < v5;
    var v17: f32 = v15;
    if (v16) {
      let v19: i32 = v9 ^ v1;
      let v20: f32 = select(v8, -v8, (v19 < 0));
      v17 = v20;
    }
    let v23: f32 = v17;
    v13 = v23;
  }
  let v26: f32 = v13;
  let v27: f32 = v26 + (-0.1);
  let v28: bool = v26 < 2.0;
  return my_all_0_results(v27, v28);
}
// f32 i32 i32 bool u32 vec3f vec4f
