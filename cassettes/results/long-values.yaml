loopcheck: 1
id: results/long-values
title: Tools return a list of 120 items, and an object with a long text in it
tier: spec
since: 3
why: >-
  A serialiser keeps only the first items of a list, or the start of each string. What is left is
  valid JSON, so without a note the model takes it for the whole.
source: synthetic
needs: [rich-results]
tools:
  - {name: find_log}
  - name: list_entries
    returns: [
      4001, 4008, 4015, 4022, 4029, 4036, 4043, 4050, 4057, 4064, 4071, 4078, 4085, 4092, 4099,
      4106, 4113, 4120, 4127, 4134, 4141, 4148, 4155, 4162, 4169, 4176, 4183, 4190, 4197, 4204,
      4211, 4218, 4225, 4232, 4239, 4246, 4253, 4260, 4267, 4274, 4281, 4288, 4295, 4302, 4309,
      4316, 4323, 4330, 4337, 4344, 4351, 4358, 4365, 4372, 4379, 4386, 4393, 4400, 4407, 4414,
      4421, 4428, 4435, 4442, 4449, 4456, 4463, 4470, 4477, 4484, 4491, 4498, 4505, 4512, 4519,
      4526, 4533, 4540, 4547, 4554, 4561, 4568, 4575, 4582, 4589, 4596, 4603, 4610, 4617, 4624,
      4631, 4638, 4645, 4652, 4659, 4666, 4673, 4680, 4687, 4694, 4701, 4708, 4715, 4722, 4729,
      4736, 4743, 4750, 4757, 4764, 4771, 4778, 4785, 4792, 4799, 4806, 4813, 4820, 4827, 4834]
  - name: read_entry
    returns:
      entry: 4001
      text: !join
        - "Harbour logbook, opened at dawn by the keeper of the north pier.\n"
        - !repeat ["A ferry left the quay while gulls circled above the grey water.\n", 200]
        - "Final entry: the lamp burned out shortly before midnight.\n"
      signed: true
turns:
  - calls: [{name: find_log}, {name: list_entries}, {name: read_entry}]
  - say: The lamp burned out.
