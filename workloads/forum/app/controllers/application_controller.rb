# Turns away visitors who have not signed in.
class ApplicationController < ActionController::Base
  PAGES = 1..10_000

  before_action :require_user

  helper_method :current_user, :page

  private

  def current_user
    @current_user ||= session[:user_id] && User.find_by(id: session[:user_id])
  end

  def require_user
    redirect_to login_path unless current_user
  end

  def page = params[:page].to_s.to_i.clamp(PAGES)

  def render_errors(record)
    render json: {errors: record.errors.full_messages}, status: 422
  end
end
