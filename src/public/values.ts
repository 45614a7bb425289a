export { copyOf, literal, namedIterator } from "../runtime";
