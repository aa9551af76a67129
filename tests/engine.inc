# Tests of base/, settings/, world/, grid/, cost/ and search/.
