//! Arrow's PyCapsule interface: <https://arrow.apache.org/docs/format/CDataInterface/PyCapsuleInterface.html>.

#![expect(unsafe_code, reason = "a capsule holds a raw pointer")]

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi, to_ffi};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{ArrayRef, make_array};
use arrow_schema::ArrowError;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

/// The capsules of a schema and an array.
type ArrayCapsules<'py> = (Bound<'py, PyCapsule>, Bound<'py, PyCapsule>);

fn convert_error(error: ArrowError) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Returns the chunks of `column` without a copy, or `None` if it is not Arrow data.
pub fn import_chunks(column: &Bound<'_, PyAny>) -> PyResult<Option<Vec<ArrayRef>>> {
    let chunks = if let Some(export) = column.getattr_opt("__arrow_c_stream__")? {
        let capsule = export.call0()?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: a capsule of this name holds an `ArrowArrayStream`, which its consumer moves out.
        unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) }.and_then(Iterator::collect)
    } else if let Some(export) = column.getattr_opt("__arrow_c_array__")? {
        let (schema_capsule, array_capsule): ArrayCapsules<'_> = export.call0()?.extract()?;
        let schema =
            schema_capsule.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
        let array = array_capsule.pointer_checked(Some(c"arrow_array"))?.cast();
        // SAFETY: capsules of these names hold an `ArrowArray`, which its consumer moves out, and its
        // `ArrowSchema`, which `schema_capsule` keeps alive.
        let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) };
        data.map(|data| vec![make_array(data)])
    } else {
        return Ok(None);
    };
    chunks.map(Some).map_err(convert_error)
}

/// An Arrow array, which any library that knows Arrow's PyCapsule interface can import.
#[pyclass(frozen, module = "urigram._native")]
pub struct ArrowArray(pub ArrayRef);

#[pymethods]
impl ArrowArray {
    /// Export the array. The interface lets a producer ignore `requested_schema`.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables)] requested_schema: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<ArrayCapsules<'py>> {
        let (array, schema) = to_ffi(&self.0.to_data()).map_err(convert_error)?;
        let schema_capsule = PyCapsule::new_with_value(py, schema, c"arrow_schema")?;
        Ok((schema_capsule, PyCapsule::new_with_value(py, array, c"arrow_array")?))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }
}
