static const uint words[9] = {
  0xffffffffu, 0x00000000u, 0x00000001u, 0x00000002u, 0x00000003u, 0x00000004u, 0x00000005u, 0x00000006u,
  0x00000007u
};
struct my_all_0_results { float r0; bool r1; };
my_all_0_results my_all_0(float v0, int v1) {
  uint bits5 = 0x80000001u;
  float v5 = asfloat(bits5);
  float v8 = asfloat(words[2]);
  int v9 = asint(words[3]);
  int v10 = asint(v0);
  int v11 = asint(asuint(v10) >> uint(1 & 31));
  float v12 = asfloat(v11);
  float v13 = v12;
  for (int v14 = 0; v14 < 2; v14++) {
    float v15 = v13;
    bool v16 = v15 < v5;
    float v17 = v15;
    if (v16) {
      int v19 = v9 ^ v1;
      float v20 = ((v19 < 0) ? -v8 : v8);
      v17 = v20;
    }
    float v23 = v17;
    v13 = v23;
  }
  float v26 = v13;
  float v27 = v26 + (-0.1);
  bool v28 = v26 < 2.0;
  my_all_0_results results = { v27, v28 }; return results;
}
// float int int bool uint float3 float4
