# Tests of plan/, io/, app/, view/, term/ and cli/.
