export { default as nodeModule } from "node:module";
