import { config } from "zod";

// The page's policy forbids generated code, which zod would try as each schema is made.
config({ jitless: true });
