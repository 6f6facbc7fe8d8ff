# frozen_string_literal: true

require_relative "../traffic_case"

module Railgauge
  class FormSignsTest < TrafficCase
    def test_error_markup_or_a_password_field_means_a_refusal
      [
        '<div class="field field_with_errors">',
        "<div id=error_explanation>",
        "<p class='flash error'>",
        '<input data-action="input->form#check" class="form-control is-invalid">',
        '<input TYPE = "Password">'
      ].each { |html| assert Traffic::Html::FormSigns.refused?(html.b), html }
    end

    def test_the_same_words_elsewhere_mean_nothing
      [
        '<!-- <div class="field_with_errors"> -->',
        %(<script>row = '<input type="password" class="is-invalid">'</script>),
        '<form data-error-class="is-invalid">',
        "<p>Use type=password and field_with_errors</p>"
      ].each { |html| refute Traffic::Html::FormSigns.refused?(html.b), html }
    end
  end
end
